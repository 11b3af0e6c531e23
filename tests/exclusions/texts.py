"""Model-written texts. No two of them share a phrase."""

BEES = (
    "A colony that has outgrown its hollow tree sends out several hundred scouts to look for a new home. "
    "Each one inspects a single cavity, pacing its walls to gauge the volume, and then returns to dance for it. "
    "The better the site, the longer she dances, so good sites recruit more visitors than poor ones. "
    "No bee ever compares two places, yet the swarm nearly always settles in the best one on offer."
)
SALT = (
    "Before refrigeration, an army could march only as far as its salted meat would carry it. "
    "Governments noticed that nobody could do without the stuff, and taxed it with great enthusiasm. "
    "In some provinces every person above the age of eight was obliged to buy a fixed amount each week. "
    "Smugglers trained dogs to carry it over the border at night, and the customs men trained other dogs to stop them."
)
ICE = (
    "Snow that survives the summer is buried by the next winter and slowly pressed into ice. "
    "The air between the flakes is sealed into bubbles, which stay unchanged for as long as the glacier lasts. "
    "By drilling down and melting thin slices in a vacuum, chemists can sample the sky of any century they choose. "
    "The deepest cores yet recovered reach back through eight separate ages of cold."
)
OWN = (
    "I chose this subject because my aunt talks about little else at family dinners. "
    "At first I expected it to be dull, and for about a week I was right. "
    "Then our librarian found me a box of old magazines, and I missed my bus two days running. "
    "What follows is an attempt to explain why it caught my attention, and where I still have doubts."
)
MORE = (
    "Looking back over my notes, I am struck by how often a simple rule produces a complicated result. "
    "My classmates were not persuaded when I tried this idea on them at lunch. "
    "Perhaps they have a point, since three examples hardly make a law of nature. "
    "Next term I hope to find a case where it fails, which would teach me more than another success."
)
ESSAY = f"{BEES}\n\n{SALT}\n\n{ICE}"
LINE = "No bee ever compares two places, yet the swarm nearly always settles in the best one on offer."
SALT_LINE = "Governments noticed that nobody could do without the stuff, and taxed it with great enthusiasm."
ICE_LINE = "Snow that survives the summer is buried by the next winter and slowly pressed into ice."
PROMPT = (
    "Some people say that curiosity matters more than hard work when learning something new. Do you agree with them?"
)
REFERENCES = (
    "Halloran, T. (2011). How swarms make up their minds. Journal of Insect Society, 12(3), 201–219.\n"
    "Mbeki, R., & Sato, K. (2016). The taxed mineral: A history of salt. Harbour Press.\n"
    "Voss, A. (2019). Reading the air in ancient ice. Polar Letters, 7, 33–48."
)
THANKS = (
    "We thank the staff of the field station and two anonymous reviewers for their comments. "
    "This work was supported by the Northern Science Council under grant no. 4471."
)
TABLE = "Site Mean Low High North 12.4 10.1 14.9 South 13.8 11.0 16.2 East 9.7 8.8 11.5 West 15.1 12.6 17.3"
REVIEW = (
    "Three literatures bear on my question, and they seldom speak to each other. "
    f"Halloran (2011) puts the biologist's view most sharply: “{LINE}” "
    "I doubt whether committees of people could be trusted to behave so well.\n\n"
    f'Historians are more cynical. Two of them remark that "{SALT_LINE[:-1]}" (Mbeki & Sato, 2016, p. 40), '
    "although their evidence comes from one kingdom alone.\n\n"
    f"The physical record is another matter, as Voss (2019) explains:\n\n> {ICE}\n\n"
    f"{MORE}\n\nReferences\n\n{REFERENCES}"
)

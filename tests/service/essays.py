"""Short model-written texts on unrelated things."""

import random

BEES = (
    "A colony of honey bees survives the winter by forming a tight cluster around its queen. The workers on the"
    " outside shiver their flight muscles to make heat, and they trade places with those inside before they grow too"
    " cold. All the while they live on the honey that was stored in summer."
)
BEES_REWORDED = (
    "A hive of honeybees gets through the cold season by gathering in a dense ball about the queen. The bees at the"
    " edge tremble their wing muscles to produce warmth, and they swap positions with the inner ones before becoming"
    " too chilled. The whole time they feed on honey that was put away during the summer."
)
CANALS = (
    "Before the railways came, coal reached the growing towns along narrow canals dug by gangs of labourers. One horse"
    " on a towpath could pull fifty times the load that it managed on a muddy road, so the price of fuel halved within"
    " a year of each opening."
)
BREAD = (
    "My grandmother never weighed her flour, yet her loaves came out the same every Saturday. She judged the dough by"
    " pressing it with one knuckle and watching how slowly the dent filled. I have her tins now, but I still need the"
    " scales and a timer."
)
COMETS = (
    "A comet grows its tail only when sunlight begins to boil the ice off its dark surface. The gas is pushed straight"
    " away from the sun, while heavier dust lags along the orbit, which is why photographs often show two tails of"
    " different colours."
)
CHESS = (
    "Beginners at chess tend to bring out the queen too early and then spend ten moves running from lesser pieces."
    " A patient player develops the knights and bishops first, tucks the king into a corner, and only then looks for"
    " a weakness to attack."
)
ALL = (BEES, CANALS, BREAD, COMETS, CHESS)


def jumble(seed, words):
    """A text of this many words that follows no other."""
    chance = random.Random(seed)
    vocabulary = sorted({word.strip(".,").lower() for text in ALL for word in text.split()})
    sentences = [chance.choices(vocabulary, k=min(16, left)) for left in range(words, 0, -16)]
    return " ".join(" ".join(sentence).capitalize() + "." for sentence in sentences)

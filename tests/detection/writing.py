"""Model-written texts about one subject, so that only the retelling, and not the topic, ties two of them."""

LIGHTHOUSE = (
    "The keeper climbed the tower every four hours to wind the clockwork that turned the lens. "
    "Between these visits he trimmed the wicks, polished the brass and wrote the weather in a logbook. "
    "Supplies came by boat once a month, but in winter the sea was often too rough for a landing. "
    "When that happened the family lived on salted fish and on the eggs of seabirds."
)
REWORDED = (
    "Six times a day the attendant had to go up the stairs and crank the machinery which rotated the light. "
    "In the meantime he cut the burners back, shined the metalwork and recorded wind and rain in a journal. "
    "A vessel delivered provisions monthly, although during the cold season the waves frequently made it impossible "
    "to come ashore. At such times the household survived on cured herring and whatever the gulls had laid."
)
REORDERED = (
    "Cured herring and whatever the gulls had laid kept the household alive whenever the cold season's waves made it "
    "impossible to come ashore, since provisions were only delivered monthly by a vessel. "
    "The attendant recorded wind and rain in a journal, shined the metalwork and cut the burners back. "
    "He fitted those chores around going up the stairs six times a day to crank the machinery which rotated the light."
)
GERMAN = (
    "Der Wärter stieg alle vier Stunden auf den Turm, um das Uhrwerk aufzuziehen, das die Linse drehte. "
    "Dazwischen schnitt er die Dochte, polierte das Messing und trug das Wetter in ein Logbuch ein. "
    "Vorräte kamen einmal im Monat mit dem Boot, doch im Winter war die See oft zu rau zum Anlegen. "
    "Dann lebte die Familie von gesalzenem Fisch und von den Eiern der Seevögel."
)
CHINESE = (
    "守塔人每四个小时爬上塔顶，给转动透镜的发条装置上弦。在这期间，他修剪灯芯，擦亮黄铜，并把天气写进日志。"
    "补给每月由船送来一次，但冬天海上风浪常常太大，无法靠岸。每当这时，一家人就靠咸鱼和海鸟蛋生活。"
)
SAME_TOPIC = (
    "Life in a lighthouse was lonely, and few keepers stayed in the job for long. "
    "The lamp had to burn all night, whatever the weather, because ships relied on it. "
    "Children who grew up on the rocks rarely went to school and learned to fish before they could read. "
    "Electric lights and automatic switches finally made the keeper's work unnecessary."
)
SAME_TOPIC_IN_GERMAN = (
    "Das Leben im Leuchtturm war einsam, und nur wenige Wärter blieben lange im Dienst. "
    "Die Lampe musste bei jedem Wetter die ganze Nacht brennen, weil die Schiffe sich darauf verließen. "
    "Kinder, die auf den Felsen aufwuchsen, gingen selten zur Schule und lernten fischen, bevor sie lesen konnten. "
    "Elektrisches Licht machte die Arbeit des Wärters schließlich überflüssig."
)
BEFORE = "Our class visited the coast in May. Nobody had told us how steep the path to the headland would be."
AFTER = "I would not have lasted a week there. My phone lost its signal before we had even left the car park."
SOURCE = (
    "The station was built in 1834, after two wrecks in a single autumn. Its granite was quarried forty miles inland. "
    f"{LIGHTHOUSE} Today the cottages are let to birdwatchers, who must book a year ahead."
)


def essay(middle):
    return f"{BEFORE} {middle} {AFTER}"

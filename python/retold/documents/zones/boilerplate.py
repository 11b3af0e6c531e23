"""Finds the sentences that everyone writes alike: thanks, funding, licences, declarations and addresses."""

from collections.abc import Iterator

import regex

from retold.documents.document import Document
from retold.documents.words import WORD, Span
from retold.documents.zones.headings import heading
from retold.documents.zones.spans import chain, count_words, merge, touching, words_in

# A formula excuses its sentence only up to this many words: an essay without full stops is one sentence.
LONGEST_SENTENCE = 90
# So many words may pass between the sentences of one acknowledgement or declaration.
GAP_WORDS = 25
# A document with more boilerplate than both of these is hiding behind it, and is allowed none.
MOST_WORDS = 200
MOST_SHARE = 0.3
# An address has at least this share of names and numbers. Lower takes in sentences about universities.
ADDRESS_CAPITALS = 0.7

_WORK = (
    r"(?:work|research|study|project|paper|article|material|publication|thesis|dissertation|essay|assignment|report)"
)
_FORMULAE = rf"""\b(?:
      (?:we|i|authors?) \s (?:(?:would|also|like|wish|want|to|sincerely|gratefully|warmly)\s){{0,5}}
        (?: thanks?\b (?!\s(?:god|you)) | express \s (?:my|our|their) \s (?:\w+\s){{0,2}} (?:gratitude|thanks)
          | acknowledges? \s (?:the\s)? (?:\w+\s)? (?:support|funding|help|assistance) )
    | (?:we\sare|authors?\s(?:is|are)) \s (?:\w+\s)? (?:grateful|indebted) \s to
    | (?:special|many) \s thanks \s (?:\w+\s)? to | anonymous \s (?:\w+\s)? (?:reviewers|referees)
    | (?:this|our) \s {_WORK} \s (?:\w+\s){{0,3}} (?:was|is|been) \s (?:\w+\s){{0,2}}
        (?:supported|funded|financed|sponsored) \s (?:in\spart\s)? (?:by|under|through)
    | based \s (?:up)?on \s work \s supported | received \s (?:funding\sfrom\sthe|no\s(?:specific|external))
    | (?:grant|contract|award) \s (?:agreement\s)? (?:nos?\.|numbers?\b) | funders? \s had \s no \s role
    | (?:do|does|should) \s not \s (?:necessarily\s(?:reflect|represent)|be\sinterpreted\sas\srepresenting)
        \s (?:the\s(?:\w+\s)?(?:views?|position|polic)|those)
    | all \s rights \s reserved | creative \s commons \s (?:attribution|licen) | open.access \s article
    | permission \s to \s make \s digital | no \s part \s of \s this \s \w+ \s may
    | (?:declares?|reports?|have|has) \s (?:that\s(?:they|there)\s\w+\s)? no \s (?:\w+\s){{0,2}}
        (?:conflicts?\sof|competing(?:\s\w+)?) \s interest
    | available \s (?:from\sthe\scorresponding\sauthor|(?:up)?on\s(?:reasonable\s)?request)
    | authors \s (?:have\s)? read \s and \s (?:approved|agreed) | informed \s consent \s was \s obtained
    | (?:i|we) \s (?:hereby\s)? (?:declare|certify|confirm) \s that \s (?:this|the) \s
        (?:\w+\s)? (?:{_WORK}|is\s(?:my|our))
    | (?:{_WORK}|submission) \s is \s (?:\w+\s)? (?:my|our) \s own \s (?:\w+\s)? work
    | has \s not \s (?:previously\s)? been \s (?:previously\s)? submitted | in \s partial \s fulfil
    | neither \s given \s nor \s received
    | (?:rest|remainder) \s of \s (?:this|the) \s (?:paper|article) \s is \s (?:organi[sz]ed|structured)
    | wir \s danken | (?:hiermit\s(?:erkläre|versichere)\sich|ich\s(?:erkläre|versichere),?\s(?:hiermit|dass\sich))
    | alle \s rechte \s vorbehalten | (?:arbeit|projekt|studie) \s wurde \s [^.]{{0,80}} gefördert
    | nous \s (?:remercions|tenons\sà\sremercier) | je \s (?:remercie|tiens\sà\sremercier|déclare\ssur\sl|soussigné)
    | tous \s droits \s réservés | (?:travail|étude|recherche) \s a \s été \s (?:financé|soutenu)
    | agradecemos | (?:quiero|queremos|gostaria\sde) \s agradecer | declaro \s que \s (?:este|esta|el|o)\b
    | todos \s l?os \s (?:derechos|direitos) \s reservados | (?:ha\ssido|fue|foi) \s financiad[oa]
    | ringraziamo | desidero \s ringraziare | dichiaro \s che | tutti \s i \s diritti \s riservati
    | izjavljujem | zahvaljujemo? | oświadczam | prohlašuji
    | выража\w{{2,3}} \s (?:\w+\s)? благодарность | при \s (?:финансовой\s)? поддержке \s (?:гранта|рффи|рнф)
    | все \s права \s защищены
    ) | © | 版权所有 | 基金资助 | 基金项目 | 本人郑重声明 | 衷心感谢 | 助成を受け"""
_FORMULA = regex.compile(_FORMULAE.replace(r"\s", r"\s{1,3}"), regex.VERBOSE | regex.IGNORECASE)
_HEADING = heading(
    r"""acknowledge?ments? | funding | licen[cs]e | copyright | conflicts?\ of\ interests? | competing\ interests
    | (?:declaration|statement) (?:\ of\ (?:originality|authorship|interests?|academic\ \w{5,9}))?
    | data\ availability | author\ contributions | danksagung | (?:eidesstattliche\ |\w{4,16}keits)?erklärung
    | remerciements | financement | agradecimi?entos | declaración | ringraziamenti | dankwoord | zahvala | izjava
    | podziękowania | благодарности | 致谢 | 謝辞"""
)
# Too ordinary to mean anything by themselves, these words carry on what a heading or a formula began.
_THEME = regex.compile(
    r"""\b(?: thank | grateful | gratitude | indebted | acknowledg | funded | funding | grants?\b | fellowship
    | supported\s(?:in\spart\s)?by | licen[cs]e | copyright | declare | plagiari | misconduct | submitted
    | (?:own|original)\swork | (?:the|all)\sauthors?\b | supervisor | dank | gefördert | hilfsmittel | kenntlich
    | remerci | agrade[cz] | ringrazi | zahval | dzięk | благодар ) | 感谢 | 感謝""",
    regex.VERBOSE | regex.IGNORECASE,
)
_PLACE = regex.compile(
    r"\w@\w|\b(?:Univer[sz]i|Uniwers|Depart[ae]?ment|Départ|Dipart|Institut|Fa[ck]ult|Laborator|Университет)"
)


def find_boilerplate(document: Document) -> list[Span]:
    text, sentences = document.text, document.sentences

    def holding(pattern: regex.Pattern[str]) -> set[Span]:
        found = {span for hit in pattern.finditer(text) for span in touching(sentences, *hit.span())}
        return {span for span in found if len(words_in(document, *span)) <= LONGEST_SENTENCE}

    openings = holding(_FORMULA) | {found.span() for found in _HEADING.finditer(text)}
    spans = list(_addresses(text, holding(_PLACE)))
    if openings:
        for run in chain(document, sorted(openings | holding(_THEME)), GAP_WORDS):
            if first := next((span for span in run if span in openings), None):
                spans.append((first[0], max(end for _, end in run)))
    spans = merge(spans)
    return spans if count_words(document, spans) <= max(MOST_WORDS, MOST_SHARE * len(document.words)) else []


def _addresses(text: str, candidates: set[Span]) -> Iterator[Span]:
    for start, end in candidates:
        words = WORD.findall(" ".join(part for part in text[start:end].split() if "@" not in part))
        if sum(word[0].isupper() or word[0].isdigit() for word in words) >= ADDRESS_CAPITALS * len(words):
            yield start, end

"""Reports made from model-written texts and stated findings, so that no page test needs the model."""

import random
from contextlib import closing
from datetime import UTC, datetime
from functools import cache

import pypdfium2

from retold.detection.entry import Entry
from retold.detection.finding import Finding, Link
from retold.documents.document import Document
from retold.documents.notices import LITTLE_TEXT, OCR
from retold.report.assembly import build_report
from retold.report.report import Failure, Report, Source
from retold.report.summary import Summary
from retold.settings import Settings

COPIED = [
    "Street trees cool a city in two ways: their crowns shade the pavement, and their leaves give off water.",
    "On a still afternoon in July, a shaded street can be several degrees cooler than a bare one nearby.",
]
REWORDED = [
    "Poorer districts usually have far fewer trees than wealthy ones, so their residents suffer most in a heat wave.",
    "Councils that plant only where people ask for it make this gap wider every year.",
]
ORIGINAL = [
    "Wealthy districts tend to be much leafier than poorer ones, whose residents bear the worst of a heat wave.",
    "The gap grows year by year wherever councils plant on request.",
]
FURTHER = "Many never do ask."
TRANSLATED = "A young tree needs watering through its first three summers, and many towns forget to budget for it."
GERMAN = "Ein junger Baum muss in den ersten drei Sommern gegossen werden, und viele Städte planen dafür kein Geld ein."
PROMPT = "Discuss whether planting trees is a fair and effective answer to rising summer temperatures in cities."
# The emoji takes two of JavaScript's units and one code point, so a page that mixed them up would mark wrongly.
ESSAY = f"""Shade for everyone 🌳🌳

{PROMPT}

My grandmother's flat faces a car park, and by noon in August she cannot open her windows. {" ".join(COPIED)} I \
measured this myself outside our school, with a kitchen thermometer and a good deal of patience.

But shade is not handed out evenly. {" ".join(REWORDED)} {FURTHER} That matches what I see from the bus every morning, \
as the avenues give way to concrete.

Planting is also the easy part. {TRANSLATED} Half of the limes on our own road were brown by their second September.

I conclude that trees are effective, but that they are only fair if the town decides where they go, and then looks \
after them for as long as it takes. My grandmother would settle for one.
"""
MODEL = "a-model"


def day(number):
    return datetime(2026, 3, number, 9, 30, tzinfo=UTC)


def entry(name, text, role="submission", handed_in=None):
    return Entry(name, Document(text=text), role, handed_in=handed_in)


def finding(text, source, kind, pairs):
    """pairs holds each sentence of the text with the sentence of the source that it follows."""
    links = []
    for own, other in pairs:
        start, source_start = text.index(own), source.document.text.index(other)
        links.append(
            Link(start=start, end=start + len(own), source_start=source_start, source_end=source_start + len(other))
        )
    return spanning(links, source.id, kind)


def spanning(links, source, kind):
    edges = dict(links[0]) | {"end": links[-1].end, "source_end": links[-1].source_end}
    return Finding(**edges, source=source, kind=kind, strength=5, sentences=tuple(links))


def assemble(document, findings, sources, settings=None, dismissals=()):
    sources = {source.id: source for source in sources}
    settings = settings or Settings()
    return build_report(document, findings, sources, settings, model=MODEL, class_size=30, dismissals=dismissals)


def essay(dismissals=(), settings=None):
    """One match of each kind, one that is excluded, and one that is led by another and reaches beyond it."""
    book = entry("urban-forests.pdf", " ".join(COPIED), "source")
    earlier = entry("ben.docx", " ".join(ORIGINAL), handed_in=day(2))
    later = entry("cleo.odt", " ".join([*ORIGINAL, FURTHER]), handed_in=day(9))
    german = entry("stadtbaeume.html", GERMAN, "source")
    prompt = entry("prompt.txt", PROMPT, "template")
    reworded = list(zip(REWORDED, ORIGINAL, strict=True))
    findings = [
        finding(ESSAY, book, "copied", zip(COPIED, COPIED, strict=True)),
        finding(ESSAY, earlier, "reworded", reworded),
        finding(ESSAY, later, "reworded", [*reworded, (FURTHER, FURTHER)]),
        finding(ESSAY, german, "translated", [(TRANSLATED, GERMAN)]),
        finding(ESSAY, prompt, "copied", [(PROMPT, PROMPT)]),
    ]
    document = entry("ana.docx", ESSAY, handed_in=day(5))
    return assemble(document, findings, [book, earlier, later, german, prompt], settings, dismissals)


def copy_of(passage, before="", name="ana.docx", source="ben.docx"):
    text, other = before + passage, entry(source, passage)
    return assemble(entry(name, text), [finding(text, other, "copied", [(passage, passage)])], [other])


def failed():
    return Report(document="dan.pdf", error=Failure(code="locked", message="The file is locked with a password."))


def too_short():
    return Report(document="eve.txt", text="See attached.", words=2, level="low", notices=[LITTLE_TEXT], model=MODEL)


@cache
def thesis(words=150_000, matches=1000):
    """Sentences of 20 words, six to a paragraph. Each match is three of them, from one of 40 sources."""
    chance = random.Random(1)
    vocabulary = [word for word in ESSAY.lower().split() if word.isalpha()]
    spans, text = [], []
    length = 0
    for number in range(words // 20):
        sentence = " ".join(chance.choices(vocabulary, k=20)).capitalize() + "."
        spans.append((length, length + len(sentence)))
        text += [sentence, "\n\n" if number % 6 == 5 else " "]
        length += len(sentence) + len(text[-1])
    document = entry("thesis.pdf", "".join(text))
    sources = [Entry(f"source-{number}.pdf", document.document, "source") for number in range(40)]
    findings = []
    for number in range(matches):
        first = number * len(spans) // matches
        links = [Link(start=a, end=b, source_start=a, source_end=b) for a, b in spans[first : first + 3]]
        findings.append(spanning(links, chance.choice(sources).id, chance.choice(["copied", "reworded", "translated"])))
    return assemble(document, findings, sources)


def summary(name, **shares):
    score = min(1, sum(shares.values()))
    sources = [Source(source=source, role="submission", share=share, overlap=share) for source, share in shares.items()]
    return Summary(
        document=name,
        words=1000,
        score=score,
        level=Settings().level(score),
        kinds={"copied": score * 0.6, "reworded": score * 0.4},
        sources=sorted(sources, key=lambda source: -source.share),
        model=MODEL,
    )


def small_class():
    scanned = summary("finn.png").model_copy(update={"notices": [OCR]})
    ben, cleo = summary("ben.docx", **{"ana.docx": 0.14}), summary("cleo.odt", **{"ben.docx": 0.62, "ana.docx": 0.04})
    return [summary("gita.md"), ben, failed(), essay(), scanned, too_short(), cleo, summary("hugo.txt")]


def large_class(size=500):
    chance = random.Random(2)
    names = [f"student-{number:03}.docx" for number in range(size)]
    shared = (chance.sample([*names, "handbook.pdf"], chance.choice([0, 0, 1, 3])) for _ in names)
    return [
        summary(name, **{other: chance.random() ** 4 / 2 + 0.01 for other in others if other != name})
        for name, others in zip(names, shared, strict=True)
    ]


def pdf_text(pdf):
    """The words that lie on its pages, with single spaces."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return " ".join(word for page in document for word in page.get_textpage().get_text_bounded().split())

"""Reports on findings that a test states itself, so that no model is needed."""

from difflib import SequenceMatcher

from retold.detection.entry import Entry
from retold.detection.finding import Finding, Link
from retold.documents.document import Document
from retold.report.assembly import build_report
from retold.settings import Settings


def entry(name, text, **fields):
    return Entry(name, Document(text=text), **fields)


def copies(ours, theirs):
    """A finding for each run of eight or more words that two entries share."""
    a, b = ([each.document.text[start:end] for start, end in each.document.words] for each in (ours, theirs))
    here, there = ours.document.words, theirs.document.words
    places = [
        {"start": here[i][0], "end": here[i + n - 1][1], "source_start": there[j][0], "source_end": there[j + n - 1][1]}
        for i, j, n in SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()
        if n >= 8
    ]
    return [
        Finding(**place, source=theirs.id, kind="copied", strength=3, sentences=[Link(**place)]) for place in places
    ]


def retelling(ours, theirs, *pairs, kind="reworded", strength=1.5):
    """A finding whose links are these pairs of a passage and the passage that it follows."""
    links = []
    for passage, original in pairs:
        start, source_start = ours.document.text.index(passage), theirs.document.text.index(original)
        source_end = source_start + len(original)
        links.append(Link(start=start, end=start + len(passage), source_start=source_start, source_end=source_end))
    return Finding(
        start=links[0].start,
        end=links[-1].end,
        source_start=min(link.source_start for link in links),
        source_end=max(link.source_end for link in links),
        source=theirs.id,
        kind=kind,
        strength=strength,
        sentences=links,
    )


def report(ours, *others, findings=None, class_size=2, dismissals=(), **settings):
    """Entries may be given as texts. Without findings, what is shared word for word is found."""
    ours = entry("essay", ours) if isinstance(ours, str) else ours
    others = [entry(f"s{n}", each, role="source") if isinstance(each, str) else each for n, each in enumerate(others)]
    if findings is None:
        findings = [finding for other in others for finding in copies(ours, other)]
    sources = {other.id: other for other in others}
    return build_report(
        ours, findings, sources, Settings(**settings), model="none", class_size=class_size, dismissals=dismissals
    )


def reasons(result):
    return [match.excluded for match in result.matches]


def counted(result):
    return [result.text[match.start : match.end] for match in result.matches if not match.excluded]

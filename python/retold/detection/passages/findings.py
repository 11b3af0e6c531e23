"""Joins the passages that one source gave into findings, each with its kind and its aligned sentences."""

from collections.abc import Iterator

import numpy as np

from retold.detection.entry import Entry
from retold.detection.finding import Finding, Kind, Link
from retold.detection.passages.passage import Indices, Passage, distance
from retold.documents.document import Document
from retold.documents.language import in_two_languages
from retold.documents.words import WORD, Span

# Passages this close are one. Wider gaps make tidier reports, but flag the words between.
JOIN_WORDS = 6
# A patchwork or a summary draws on places far apart in its source.
JOIN_SOURCE_WORDS = 600
# A passage with this share of its words in shared runs is copied.
COPIED_SHARE = 0.85
# A source's sentence is shown against one of the document's if it holds this share of that one's paired words.
LINK_SHARE = 0.25


def to_findings(document: Document, source: Entry, runs: list[Passage], retellings: list[Passage]) -> list[Finding]:
    copied = np.zeros(len(document.words), bool)
    for run in runs:
        copied[run.start : run.end] = True
    findings = []
    for passage in _join(runs + retellings):
        ours = _characters(document, passage.start, passage.end)
        theirs = _characters(source.document, passage.source_start, passage.source_end)
        kind: Kind = "copied"
        if copied[passage.start : passage.end].mean() < COPIED_SHARE:
            kind = "translated" if _is_translated(passage, document, source.document, ours, theirs) else "reworded"
        findings.append(
            Finding(
                start=ours[0],
                end=ours[1],
                source=source.id,
                source_start=theirs[0],
                source_end=theirs[1],
                kind=kind,
                strength=round(passage.strength, 3),
                sentences=tuple(_links(passage, document, source.document)),
            )
        )
    return findings


def _join(passages: list[Passage]) -> list[Passage]:
    """In the order of the text, and with no two overlapping there."""
    groups: list[list[Passage]] = []
    spans: list[tuple[int, int, int, int]] = []
    for passage in sorted(passages, key=lambda each: (each.start, -each.end, -each.strength)):
        span = passage.start, passage.end, passage.source_start, passage.source_end
        if spans:
            start, end, source_start, source_end = spans[-1]
            near = distance(source_start, source_end, *span[2:]) <= JOIN_SOURCE_WORDS
            if near and passage.start - end <= JOIN_WORDS:
                spans[-1] = start, max(end, passage.end), min(source_start, span[2]), max(source_end, span[3])
                groups[-1].append(passage)
                continue
            if passage.end <= end:  # the source says it twice
                continue
            span = max(end, passage.start), *span[1:]
        spans.append(span)
        groups.append([passage])
    joined = []
    for span, group in zip(spans, groups, strict=True):
        pairs = np.concatenate([each.pairs for each in sorted(group, key=lambda each: -each.strength)])
        pairs = pairs[((pairs >= span[::2]) & (pairs < span[1::2])).all(axis=1)]
        firsts = np.unique(pairs[:, 0], return_index=True)[1]
        joined.append(Passage(*span, max(each.strength for each in group), pairs[firsts]))
    return joined


def _is_translated(passage: Passage, document: Document, source: Document, ours: Span, theirs: Span) -> bool:
    words = document.word_keys[passage.start : passage.end]
    known = set(source.word_keys[passage.source_start : passage.source_end])
    shared = sum(word in known for word in words) / len(words)
    return in_two_languages(document.mended[slice(*ours)], source.mended[slice(*theirs)], shared)


def _links(passage: Passage, document: Document, source: Document) -> Iterator[Link]:
    """Each sentence of the passage, with the sentences of the source that most of its words follow."""
    ours = _bounds(document, passage.start, passage.end)
    theirs = _bounds(source, passage.source_start, passage.source_end)
    cuts = np.searchsorted(passage.pairs[:, 0], ours)
    for index in np.flatnonzero(np.diff(cuts)):
        followed = np.searchsorted(theirs, passage.pairs[cuts[index] : cuts[index + 1], 1], "right") - 1
        sentences, counts = np.unique(followed, return_counts=True)
        main = sentences[counts >= min(counts.max(), LINK_SHARE * len(followed))]
        start, end = _characters(document, ours[index], ours[index + 1])
        source_start, source_end = _characters(source, theirs[main[0]], theirs[main[-1] + 1])
        yield Link(start=start, end=end, source_start=source_start, source_end=source_end)


def _bounds(document: Document, start: int, end: int) -> Indices:
    """Where the sentences between two words begin, with those two."""
    first, last = document.piece_of(start), document.piece_of(end - 1)
    inner = np.searchsorted(document.word_starts, [begin for begin, _ in document.pieces[first + 1 : last + 1]])
    return np.array([start, *inner, end])


def _characters(document: Document, start: int, end: int) -> Span:
    """The words' offsets. Where they open or close a sentence, its punctuation goes with them."""
    first, last = document.words[start][0], document.words[end - 1][1]
    opening, closing = document.pieces[document.piece_of(start)][0], document.pieces[document.piece_of(end - 1)][1]
    return (
        first if WORD.search(document.text, opening, first) else opening,
        last if WORD.search(document.text, last, closing) else max(last, closing),
    )

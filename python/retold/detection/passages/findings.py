"""Joins the passages that one source gave into findings, each with its kind and its aligned sentences."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from retold.detection.entry import Entry
from retold.detection.finding import Finding, Kind, Link
from retold.detection.passages.copies import RUN_STRENGTH
from retold.detection.passages.passage import Indices, Passage, distance
from retold.documents.document import Document
from retold.documents.language import in_two_languages
from retold.documents.words import WORD, Span

# Passages this close are one. Wider gaps make tidier reports, but flag the words between.
JOIN_WORDS = 6
# A patchwork or a summary draws on places far apart in its source.
JOIN_SOURCE_WORDS = 600
# Strong evidence on both sides can carry a passage across the writer's own sentences. Those with under this share
# of paired words are cut out where they add up to this many words. Fewer would break up free retellings.
HOLLOW_SHARE = 0.15
HOLLOW_WORDS = 18
# A passage with this share of its words in shared runs is copied.
COPIED_SHARE = 0.85
# A source's sentence is shown against one of the document's if it holds this share of that one's paired words.
LINK_SHARE = 0.25


def to_findings(document: Document, source: Entry, runs: list[Passage], retellings: list[Passage]) -> list[Finding]:
    copied = np.zeros(len(document.words), bool)
    for run in runs:
        copied[run.start : run.end] = True
    findings = []
    parts = (part for whole in _join(runs + retellings) for part in _solid(whole, copied, document, source.document))
    for passage in parts:
        is_copy = copied[passage.start : passage.end].mean() >= COPIED_SHARE
        if is_copy:
            passage = _exact(passage, copied)
        ours = _characters(document, passage.start, passage.end)
        theirs = _characters(source.document, passage.source_start, passage.source_end)
        kind: Kind = "copied"
        if not is_copy:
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
        pairs = np.concatenate([each.pairs for each in sorted(group, key=lambda each: each.strength != RUN_STRENGTH)])
        pairs = pairs[((pairs >= span[::2]) & (pairs < span[1::2])).all(axis=1)]
        firsts = np.unique(pairs[:, 0], return_index=True)[1]
        joined.append(Passage(*span, max(each.strength for each in group), pairs[firsts]))
    return joined


def _solid(passage: Passage, copied: NDArray[np.bool_], document: Document, source: Document) -> Iterator[Passage]:
    """The passage without the stretches that follow nothing."""
    run_edges = passage.start + 1 + np.flatnonzero(np.diff(copied[passage.start : passage.end]))
    cuts = np.union1d(_bounds(document, passage.start, passage.end), run_edges)
    hollow = np.diff(np.searchsorted(passage.pairs[:, 0], cuts)) <= (HOLLOW_SHARE * np.diff(cuts)).clip(min=1)
    holes = cuts[np.flatnonzero(np.diff(hollow, prepend=False, append=False))].reshape(-1, 2)
    holes = holes[holes[:, 1] - holes[:, 0] >= HOLLOW_WORDS]
    if not len(holes):
        yield passage
        return
    sentences = _bounds(source, passage.source_start, passage.source_end)
    for start, end in np.array([passage.start, *holes.ravel(), passage.end]).reshape(-1, 2).tolist():
        pairs = passage.pairs[slice(*np.searchsorted(passage.pairs[:, 0], [start, end]))]
        if len(pairs):
            (word, first), (last_word, last) = pairs[[pairs[:, 1].argmin(), pairs[:, 1].argmax()]]
            source_start = first if copied[word] else sentences[sentences <= first][-1]
            source_end = last + 1 if copied[last_word] else sentences[sentences > last][0]
            yield Passage(start, end, int(source_start), int(source_end), passage.strength, pairs)


def _exact(passage: Passage, copied: NDArray[np.bool_]) -> Passage:
    """The passage from its first copied word to its last, on both sides."""
    pairs = passage.pairs[copied[passage.pairs[:, 0]]]
    if not len(pairs):
        return passage
    (start, source_start), (end, source_end) = pairs.min(axis=0).tolist(), (pairs.max(axis=0) + 1).tolist()
    return Passage(start, end, source_start, source_end, passage.strength, pairs)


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
    return np.array([start, *document.piece_bounds[first + 1 : last + 1], end])


def _characters(document: Document, start: int, end: int) -> Span:
    """The words' offsets. Where they open or close a sentence, its punctuation goes with them."""
    first, last = document.words[start][0], document.words[end - 1][1]
    opening, closing = document.pieces[document.piece_of(start)][0], document.pieces[document.piece_of(end - 1)][1]
    return (
        first if WORD.search(document.text, opening, first) else opening,
        last if WORD.search(document.text, last, closing) else max(last, closing),
    )

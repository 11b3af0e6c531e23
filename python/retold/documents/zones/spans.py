"""Arithmetic on stretches of a text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter

from retold.documents.document import Document
from retold.documents.words import Span

_START, _END = itemgetter(0), itemgetter(1)


def words_in(document: Document, start: int, end: int) -> range:
    """The indices of the words that begin in a stretch."""
    return range(bisect_left(document.words, start, key=_START), bisect_left(document.words, end, key=_START))


def merge(spans: Iterable[Span]) -> list[Span]:
    """The same characters, as spans that are in order and apart."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        elif start < end:
            merged.append((start, end))
    return merged


def touching(spans: Sequence[Span], start: int, end: int) -> Sequence[Span]:
    """Those of the spans, which must be in order and apart, that overlap a stretch."""
    return spans[bisect_right(spans, start, key=_END) : bisect_left(spans, end, key=_START)]


def share_in(spans: Sequence[Span], start: int, end: int) -> float:
    """How much of a stretch the spans hold. They must be in order and apart."""
    return sum(min(b, end) - max(a, start) for a, b in touching(spans, start, end)) / max(1, end - start)


def count_words(document: Document, spans: Iterable[Span]) -> int:
    return sum(len(words_in(document, start, end)) for start, end in spans)


def chain(document: Document, spans: Iterable[Span], gap: int) -> list[list[Span]]:
    """The spans, which must be in order, in groups whose neighbours have at most this many words between them."""
    groups: list[list[Span]] = []
    for span in spans:
        if groups and len(words_in(document, groups[-1][-1][1], span[0])) <= gap:
            groups[-1].append(span)
        else:
            groups.append([span])
    return groups

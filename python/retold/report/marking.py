"""Decides which match marks each stretch of a text, since matches overlap and marks cannot."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from retold.detection.entry import Entry
from retold.detection.leading import best_first
from retold.detection.match import Match
from retold.documents.document import Document
from retold.documents.words import WORD
from retold.report.paragraphs import find_paragraphs
from retold.report.report import Report


class Piece(NamedTuple):
    """The part of a run that lies in one paragraph."""

    text: str
    run: int
    match: Match | None
    tagged: bool
    """Whether its match takes over here, and so needs naming."""


class Marking:
    """The text as runs: stretches that no match begins or ends in."""

    def __init__(self, report: Report) -> None:
        self._text = report.text
        self._edges = sorted({0, len(report.text)} | {edge for m in report.matches for edge in (m.start, m.end)})
        starts = [word.start() for word in WORD.finditer(report.text)] if report.matches else []
        self.run_words = [bisect_left(starts, b) - bisect_left(starts, a) for a, b in pairwise(self._edges)]
        self.ranked = _rank(report)
        self._owners: list[Match | None] = [None] * len(self.run_words)
        counted_first = sorted(self.ranked, key=lambda match: bool(match.excluded))
        for match in reversed(counted_first):
            first, last = self.runs(match)
            self._owners[first:last] = [match] * (last - first)

    def runs(self, match: Match) -> tuple[int, int]:
        """Its first run, and the one after its last."""
        return bisect_left(self._edges, match.start), bisect_left(self._edges, match.end)

    def paragraphs(self) -> Iterator[list[Piece]]:
        named = None
        for start, end in find_paragraphs(self._text):
            pieces = []
            for run in range(bisect_right(self._edges, start) - 1, bisect_left(self._edges, end)):
                match, worded = self._owners[run], self.run_words[run] > 0
                text = self._text[max(start, self._edges[run]) : min(end, self._edges[run + 1])]
                pieces.append(Piece(text, run, match, worded and match is not None and match is not named))
                named = match if worded else named
            yield pieces


def _rank(report: Report) -> list[Match]:
    """Best first, in the order that the score credits them. A dismissed match has the place it would return to."""
    unread = Document(text="")
    entry = Entry(report.document, unread, handed_in=report.handed_in)
    sources = {s.source: Entry(s.source, unread, s.role, handed_in=s.handed_in) for s in report.sources}
    matches = {match.id: match for match in report.matches}
    restored = [m.model_copy(update={"excluded": None}) if m.excluded == "dismissed" else m for m in report.matches]
    countable = [matches.pop(match.id) for match in best_first(entry, restored, sources)]
    # A template explains a passage better than the classmates who were given it too.
    return countable + sorted(matches.values(), key=lambda m: (sources[m.source].role != "template", -m.words))

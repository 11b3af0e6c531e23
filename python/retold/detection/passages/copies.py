"""Finds runs of words that two documents share exactly."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from retold.detection.entry import Entry
from retold.detection.passages.passage import Passage
from retold.documents.document import Document

# Shorter runs are shared by chance and by idiom.
RUN_WORDS = 8
# Scripts that count each character as a word need this many, to say as much.
RUN_CHARACTERS = 16
# A run that more documents hold names only these. It keeps a class that shares one text from growing quadratically.
MOST_SOURCES = 10
# A run that began at a phrase which the source repeats is corrected this far back.
LOOK_BACK_WORDS = 100
# A run is never in doubt, at any sensitivity.
RUN_STRENGTH = 10.0


class RunIndex:
    """Where each run of RUN_WORDS first stands in each document. Earlier documents of the pool are named first."""

    def __init__(self, pool: Sequence[Entry]) -> None:
        self._pool = pool
        firsts = [np.unique(_hashes(entry.document), return_index=True) for entry in pool]
        hashes = np.concatenate([found for found, _ in firsts])
        order = np.argsort(hashes, kind="stable")
        self._hashes = hashes[order]
        self._owners = np.repeat(np.arange(len(pool), dtype=np.int32), [len(found) for found, _ in firsts])[order]
        self._places = np.concatenate([places for _, places in firsts]).astype(np.int32)[order]

    def runs(self, entry: Entry) -> dict[str, list[Passage]]:
        """By source, in the order of the text."""
        # The author's own documents must not use up the places of other people's.
        own = sum(entry.same_work(other) or bool(entry.authors & other.authors) for other in self._pool)
        hashes = _hashes(entry.document)
        first = np.searchsorted(self._hashes, hashes)
        counts = (np.searchsorted(self._hashes, hashes, "right") - first).clip(max=MOST_SOURCES + own)
        at = np.repeat(np.arange(len(hashes)), counts)
        hits = np.repeat(first - (counts.cumsum() - counts), counts) + np.arange(len(at))
        order = np.argsort(self._owners[hits], kind="stable")
        owners, at, places = self._owners[hits[order]], at[order], self._places[hits[order]]
        found = {}
        for owner in np.unique(owners):
            source = self._pool[owner]
            if not entry.same_work(source):
                part = slice(*np.searchsorted(owners, [owner, owner + 1]))
                seeds = zip(at[part].tolist(), places[part].tolist(), strict=True)
                found[source.id] = _grow(seeds, entry.document, source.document)
        return found


def _hashes(document: Document) -> NDArray[np.int64]:
    keys = np.asarray(document.word_keys, np.int64)
    hashes = np.zeros(max(0, len(keys) - RUN_WORDS + 1), np.int64)
    for offset in range(RUN_WORDS):
        hashes = hashes * 1_000_003 + keys[offset : offset + len(hashes)]
    return hashes


def _grow(seeds: Iterator[tuple[int, int]], document: Document, source: Document) -> list[Passage]:
    """Each seed as far as the words agree, in both directions."""
    ours, theirs = document.word_keys, source.word_keys
    runs: list[tuple[int, int, int]] = []
    for at, place in seeds:
        if runs and at + RUN_WORDS <= runs[-1][1]:
            continue
        shift, start, end = place - at, at, at
        while start > max(0, -shift, at - LOOK_BACK_WORDS) and ours[start - 1] == theirs[start - 1 + shift]:
            start -= 1
        while end < min(len(ours), len(theirs) - shift) and ours[end] == theirs[end + shift]:
            end += 1
        while runs and runs[-1][0] >= start:
            runs.pop()
        if runs and runs[-1][1] > start:
            runs[-1] = (runs[-1][0], start, runs[-1][2])
        runs.append((start, end, shift))
    return [
        Passage(start, end, start + shift, end + shift, RUN_STRENGTH, np.add.outer(range(start, end), (0, shift)))
        for start, end, shift in runs
        if end - start >= RUN_WORDS and document.words[end - 1][1] - document.words[start][0] >= RUN_CHARACTERS
    ]

"""Cuts out the regions around a candidate, has them judged, and remembers the verdict."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from retold.detection.entry import Entry
from retold.detection.passages.passage import Indices, Passage, Region
from retold.detection.passages.retelling import find_retellings
from retold.detection.verdicts import VerdictKey, Verdicts
from retold.documents.document import Document
from retold.documents.plain import plain, plain_offsets
from retold.encoder.vectors import Matrix, Vectors

# How far a region reaches from its middle. Wider holds more of a reordered passage, and more chance likenesses.
REACH_WORDS = 80
# Raise it with any change to how a verdict is reached: stored ones then go unused.
VERDICT_VERSION = 6


class Place(NamedTuple):
    word: int
    source_word: int


class Regions:
    def __init__(self, tokens: Callable[[Sequence[str]], list[Vectors]], model: str, verdicts: Verdicts) -> None:
        self._tokens = tokens
        self._model = model
        self._verdicts = verdicts

    def verdict(self, entry: Entry, source: Entry, place: Place) -> list[Passage]:
        ours, theirs = _around(entry.document, place.word), _around(source.document, place.source_word)
        subject = VERDICT_VERSION, self._model, entry.document.digest, source.document.digest, ours, theirs
        key = VerdictKey(entry.id, source.id, hashlib.sha256(repr(subject).encode()).hexdigest())
        if (stored := self._verdicts.get(key)) is None:
            passages = find_retellings(self._region(entry.document, ours), self._region(source.document, theirs))
            stored = json.dumps([{**vars(each), "pairs": each.pairs.ravel().tolist()} for each in passages]).encode()
            self._verdicts.put(key, stored)
        return [
            Passage(**{**each, "pairs": np.array(each["pairs"], np.intp).reshape(-1, 2)}) for each in json.loads(stored)
        ]

    def _region(self, document: Document, pieces: slice) -> Region:
        spans = document.pieces[pieces]
        bounds = np.asarray(document.piece_bounds[pieces.start : pieces.stop + 1])
        texts = [document.mended[start:end] for start, end in spans]
        rows = [
            _word_rows(np.array(document.words[first:last]).reshape(-1, 2) - start, text, tokens)
            for first, last, (start, _), text, tokens in zip(
                bounds[:-1], bounds[1:], spans, texts, self._tokens([plain(text) for text in texts]), strict=True
            )
        ]
        words = slice(bounds[0], bounds[-1])
        lengths = np.diff(document.words[words]).ravel()
        return Region(" ".join(texts), bounds, np.asarray(document.word_keys[words]), lengths, np.concatenate(rows))


def _around(document: Document, word: int) -> slice:
    first, last = max(0, word - REACH_WORDS), min(len(document.words), word + REACH_WORDS) - 1
    return slice(document.piece_of(first), document.piece_of(last) + 1)


def _word_rows(words: Indices, text: str, tokens: Vectors) -> Matrix:
    """Each word's vector: the mean of the tokens that it overlaps."""
    words = np.searchsorted(plain_offsets(text), words)
    overlaps = ((tokens.spans[:, 0] < words[:, 1:]) & (tokens.spans[:, 1] > words[:, :1])).astype(np.float32)
    rows: Matrix = overlaps @ tokens.rows.astype(np.float32) / overlaps.sum(axis=1, keepdims=True).clip(min=1)
    return rows

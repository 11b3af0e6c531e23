"""Proposes, from sentence vectors, where a document may follow another. It only has to miss little."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

import numpy as np

from retold.detection.entry import Entry, Role
from retold.detection.passages.copies import MOST_SOURCES
from retold.detection.windows import sentence_bounds, sum_windows
from retold.encoder.vectors import Matrix, Vectors

# What is usual for the topic: a window's best cosine in the documents that come after its closest one.
USUAL_DOCUMENTS = 3
# No topic is closer than this. Without the cap, a passage that many retold would pass as usual.
MOST_USUAL = 0.3
# How far above the usual a window must be to earn a second look. Lower finds a little more, and takes longer.
LEAST_MARGIN = 0.05
WHITENING_ROWS = 4000
BLOCK_CELLS = 20_000_000


class Candidate(NamedTuple):
    margin: float
    source: Entry
    start: int
    end: int
    source_start: int
    source_end: int


class WindowSearch:
    def __init__(self, pool: Sequence[Entry], vectors: Mapping[str, Vectors]) -> None:
        """Every document of the pool must have a sentence."""
        self._pool = pool
        self._numbers = {entry.id: number for number, entry in enumerate(pool)}
        self._roles = np.array([entry.role for entry in pool])
        whitening = _whitening([vectors[entry.id] for entry in pool])
        windows = [
            sum_windows(sentence_bounds(entry.document, vectors[entry.id]), vectors[entry.id].rows @ whitening)
            for entry in pool
        ]
        self._offsets = np.cumsum([0, *(len(spans) for spans, _ in windows)])
        self._spans = np.concatenate([spans for spans, _ in windows])
        self._rows = np.concatenate([rows for _, rows in windows])

    def candidates(self, entry: Entry) -> list[Candidate]:
        """The most promising first."""
        first, last = self._offsets[self._numbers[entry.id] :][:2]
        others = np.array([not entry.same_work(other) for other in self._pool])
        block = max(1, BLOCK_CELLS // len(self._rows))
        found = []
        for window in range(first, last, block):
            cosines = self._rows[window : min(window + block, last)] @ self._rows.T
            best = np.maximum.reduceat(cosines, self._offsets[:-1], axis=1)
            # Each role is ranked alone, or classmates who all drew on one source would make it look usual.
            for role in get_args(Role):
                rivals = np.flatnonzero(others & (self._roles == role))
                for margin, row, rival in _unusual(best[:, rivals]):
                    start, end = self._offsets[rivals[rival] :][:2]
                    spans = self._spans[[window + row, start + cosines[row, start:end].argmax()]]
                    found.append(Candidate(margin, self._pool[rivals[rival]], *spans.ravel().tolist()))
        return sorted(found, key=lambda candidate: -candidate.margin)


def _unusual(best: Matrix) -> Iterator[tuple[float, int, int]]:
    """From each window's best cosine in each document: the margin, window and document of those that stand out."""
    ranked = np.argsort(-best, axis=1, kind="stable")[:, :MOST_SOURCES]
    best = np.take_along_axis(best, ranked, axis=1)
    usual = best[:, 1 : 1 + USUAL_DOCUMENTS].clip(min=0).sum(axis=1) / USUAL_DOCUMENTS
    margins = best - usual.clip(max=MOST_USUAL)[:, None]
    for window, rank in zip(*np.nonzero(margins >= LEAST_MARGIN), strict=True):
        yield margins[window, rank], window, ranked[window, rank]


def _whitening(vectors: list[Vectors]) -> Matrix:
    """Turns down the directions that the documents at hand share, such as their topic and their languages.

    The mean is just one such direction. Taking it out wholly would make two short texts each other's opposites.
    """
    rows = np.concatenate([each.rows for each in vectors])
    sample = rows[:: 1 + len(rows) // WHITENING_ROWS].astype(np.float32)
    spread = sample.T @ sample
    spread[np.diag_indices_from(spread)] += sample.var(axis=0).sum() * len(sample) / min(sample.shape) + 1
    return _lower_inverse(np.linalg.cholesky(spread).astype(np.float32)).T


def _lower_inverse(lower: Matrix) -> Matrix:
    """By halves. numpy takes no notice of a triangle's zeros, and needs longer than a short check's verdicts."""
    if (half := len(lower) // 2) < 48:
        return np.linalg.inv(lower).astype(np.float32)
    top, bottom = _lower_inverse(lower[:half, :half]), _lower_inverse(lower[half:, half:])
    return np.block([[top, np.zeros_like(lower[:half, half:])], [-bottom @ lower[half:, :half] @ top, bottom]])

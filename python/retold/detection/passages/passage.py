"""The shapes that the method's stages hand each other. They count in words."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.encoder.vectors import Matrix

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    source_start: int
    source_end: int
    strength: float
    pairs: Indices
    """The words that follow each other: one column for the document, one for the source."""

    def moved(self, by: int, source_by: int) -> "Passage":
        ours, theirs = (self.start + by, self.end + by), (self.source_start + source_by, self.source_end + source_by)
        return Passage(*ours, *theirs, self.strength, self.pairs + np.array([by, source_by]))


class Region(NamedTuple):
    """Some whole sentences of a document."""

    text: str
    bounds: Indices
    """The first word of each sentence, and the word after the last."""
    keys: NDArray[np.int64]
    lengths: Indices
    rows: Matrix


def distance(start: int, end: int, other_start: int, other_end: int) -> int:
    """How many words lie between two stretches. It is negative if they overlap."""
    return max(start, other_start) - min(end, other_end)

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


class Region(NamedTuple):
    """Some whole sentences of a document."""

    bounds: Indices
    """The first word of each sentence, and the word after the last."""
    keys: NDArray[np.int64]
    rows: Matrix


def distance(start: int, end: int, other_start: int, other_end: int) -> int:
    """How many words lie between two stretches. It is negative if they overlap."""
    return max(start, other_start) - min(end, other_end)

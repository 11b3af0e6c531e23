"""What a user may choose. It imports nothing heavy, so --help can show it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Pairing = Literal["source", "topic"]


class Measure(StrEnum):
    COSINE = "cosine"
    COSINE_WHOLE = "cosine-whole"
    EUCLIDEAN = "euclidean"
    MANHATTAN = "manhattan"
    DLCPM = "dlcpm"
    TFIDF = "tfidf"
    LSI = "lsi"
    JACCARD = "jaccard"
    LEVENSHTEIN = "levenshtein"
    TILING = "tiling"


@dataclass(frozen=True)
class Clustering:
    """The defaults are those of the paper's best run."""

    centroids: int = 5
    agreeing: int = 8
    epsilon: float = 0.0013
    combined: int = 2

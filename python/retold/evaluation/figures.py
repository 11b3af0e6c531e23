"""How well a yes-or-no decision does, and the threshold at which it does best."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Self

import numpy as np

from retold.evaluation.corpus import Mask, Scores

# The thesis's sweep.
THRESHOLDS: Scores = np.arange(101) / 100


@dataclass(frozen=True)
class Figures:
    hits: int = 0
    false_flags: int = 0
    misses: int = 0
    clean: int = 0

    @classmethod
    def of(cls, flagged: Mask, labels: Mask) -> Self:
        cells = flagged & labels, flagged & ~labels, ~flagged & labels, ~flagged & ~labels
        return cls(*(int(np.count_nonzero(cell)) for cell in cells))

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def precision(self) -> float:
        return self.hits / max(1, self.hits + self.false_flags)

    @property
    def recall(self) -> float:
        return self.hits / max(1, self.hits + self.misses)

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(1, 2 * self.hits + self.false_flags + self.misses)

    @property
    def accuracy(self) -> float:
        return (self.hits + self.clean) / max(1, sum(vars(self).values()))

    @property
    def false_flag_rate(self) -> float:
        return self.false_flags / max(1, self.false_flags + self.clean)

    @property
    def mcc(self) -> float:
        flagged, passed = self.hits + self.false_flags, self.misses + self.clean
        spread = flagged * passed * (self.hits + self.misses) * (self.false_flags + self.clean)
        return (self.hits * self.clean - self.false_flags * self.misses) / sqrt(max(1, spread))

    def __str__(self) -> str:
        return (
            f"F1 {self.f1:.3f}, precision {self.precision:.3f}, recall {self.recall:.3f}, "
            f"accuracy {self.accuracy:.3f}, MCC {self.mcc:.3f}"
        )


def sweep(scores: Scores, labels: Mask, thresholds: Scores = THRESHOLDS) -> list[Figures]:
    """A pair is flagged if its score is above the threshold."""
    return [Figures.of(scores > threshold, labels) for threshold in thresholds]


def best(curve: list[Figures], merit: Callable[[Figures], tuple[float, ...]] = lambda figures: (figures.f1,)) -> int:
    """The place of the best. Among equals it is the middle one, which is the farthest from both kinds of error."""
    highest = max(map(merit, curve))
    places = [place for place, figures in enumerate(curve) if merit(figures) == highest]
    return places[len(places) // 2]

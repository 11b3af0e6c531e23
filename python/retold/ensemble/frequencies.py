"""How common words and phrases are in the training pairs, which NIST and the BLEU of rare words need."""

from collections import Counter
from collections.abc import Sequence
from math import log, log2
from typing import Self

from pydantic import BaseModel, PositiveInt

from retold.ensemble.parsing import Parsed

LONGEST_GRAM = 5
# Rarer phrases count as seen once. So a training pair looks like a new one, and its text stays out of the file.
FEWEST_PAIRS = 3

Gram = tuple[str, ...]


def grams(words: Sequence[str], size: int) -> Counter[Gram]:
    return Counter(zip(*(words[start:] for start in range(size)), strict=False))


class Frequencies(BaseModel):
    pairs: PositiveInt
    words: PositiveInt
    counts: dict[str, PositiveInt]
    """The number of pairs that hold each phrase of lemmas."""

    @classmethod
    def of(cls, pairs: Sequence[Parsed]) -> Self:
        counts: Counter[Gram] = Counter()
        for pair in pairs:
            counts.update({gram for each in pair for n in range(1, LONGEST_GRAM + 1) for gram in grams(each.lemmas, n)})
        return cls(
            pairs=len(pairs),
            words=max(1, sum(count for gram, count in counts.items() if len(gram) == 1)),
            counts=dict(sorted((" ".join(gram), count) for gram, count in counts.items() if count >= FEWEST_PAIRS)),
        )

    def idf(self, lemma: str) -> float:
        return log(self.pairs / self.counts.get(lemma, 1))

    def information(self, gram: Gram) -> float:
        """NIST's weight: the surprise of the last word after those before it, in bits."""
        before = self.counts.get(" ".join(gram[:-1]), 1) if len(gram) > 1 else self.words
        return log2(before / self.counts.get(" ".join(gram), 1))

"""The encoder's similarities between two sentences, which training may add to the paper's features."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from retold.encoder.vectors import Matrix, Vectors, unit
from retold.ensemble.features import in_order
from retold.ensemble.parsing import BLANK, Parsed, Sentence

if TYPE_CHECKING:
    from retold.encoder.runtime import Encoder

_PROBES = "The river flooded the lower town.", "Prices rose by 4 percent in March."


def probe(encoder: "Encoder") -> Matrix:
    """A direction that another model, or this one cut at another layer, would not give."""
    first, second = (tokens.rows.mean(axis=0, dtype=np.float32) for tokens in encoder.tokens(_PROBES))
    return unit(first - second)


def similarities(pairs: Sequence[Parsed], encoder: "Encoder") -> list[dict[str, float]]:
    sentences = {sentence.text: sentence for pair in pairs for sentence in pair}
    words = dict(zip(sentences, map(_words, sentences.values(), encoder.tokens(list(sentences))), strict=True))
    return [_compare(first, words[first.text], second, words[second.text]) for first, second in pairs]


def similarity_names() -> list[str]:
    return list(_compare(BLANK, np.zeros((0, 1), np.float32), BLANK, np.zeros((0, 1), np.float32)))


def _words(sentence: Sentence, tokens: Vectors) -> Matrix:
    """Each word's vector: the mean of the tokens that touch it."""
    starts, ends = np.array(sentence.spans, int).reshape(-1, 2).T
    touch = (starts[:, None] < tokens.spans[:, 1]) & (tokens.spans[:, 0] < ends[:, None])
    rows: Matrix = (touch / touch.sum(axis=1, keepdims=True).clip(min=1)).astype(np.float32) @ tokens.rows
    return rows


def _compare(first: Sentence, ours: Matrix, second: Sentence, theirs: Matrix) -> dict[str, float]:
    cosines = unit(ours) @ unit(theirs).T
    return in_order(_one_way(first, cosines), _one_way(second, cosines.T))


def _one_way(sentence: Sentence, cosines: Matrix) -> dict[str, float]:
    nearest = cosines.max(axis=1, initial=0)
    return {"nearest word": float(nearest.sum() / max(1, len(nearest)))}

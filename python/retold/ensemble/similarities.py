"""The encoder's similarities between two sentences, which training may add to the paper's features."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from retold.encoder.vectors import Matrix, Vectors, unit
from retold.ensemble.features import in_order
from retold.ensemble.parsing import BLANK, Parsed, Sentence

if TYPE_CHECKING:
    from retold.encoder.runtime import Encoder

# An added phrase or clause shows as a stretch of this many words with no counterpart.
STRETCH_WORDS = 3, 6

_KINDS = {"content words": {"NOUN", "VERB", "ADJ", "ADV"}, "verbs": {"VERB"}, "names": {"PROPN"}, "numbers": {"NUM"}}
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
    mean, other_mean = (rows.sum(axis=0) / max(1, len(rows)) for rows in (ours, theirs))
    # Without its sentence's mean, a word's vector says less of the topic and more of the word.
    cosines = unit(ours - mean) @ unit(theirs - other_mean).T
    return in_order(_one_way(first, cosines), _one_way(second, cosines.T)) | {
        "sentence cosine": float(unit(mean) @ unit(other_mean)),
        "sentence distance": float(np.linalg.norm(mean - other_mean)),
    }


def _one_way(sentence: Sentence, cosines: Matrix) -> dict[str, float]:
    """How much of the sentence the other one lacks. A word's gap is 1 less its cosine to the nearest word there."""
    gaps = 1 - cosines.max(axis=1, initial=0) if len(cosines) else np.ones(1)
    features = {
        "mean gap": gaps.mean(),
        "median gap": np.median(gaps),
        "upper quartile gap": np.quantile(gaps, 0.75),
        "widest gap": gaps.max(),
        "total gap": gaps.sum(),
        "total squared gap": (gaps**2).sum(),
    }
    for size in STRETCH_WORDS:
        features[f"widest gap of {size} words"] = np.convolve(gaps, np.ones(size) / size).max()
    for kind, tags in _KINDS.items():
        some = gaps[[place for place, tag in enumerate(sentence.tags) if tag in tags]]
        features |= {f"total gap of {kind}": some.sum(), f"widest gap of {kind}": some.max(initial=0)}
    return {name: float(value) for name, value in features.items()}

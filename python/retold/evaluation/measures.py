"""The measures of likeness that the thesis compares. Each gives a pair a score from 0 to 1."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from math import log2

import numpy as np
from rapidfuzz.distance import Levenshtein
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.utils.extmath import randomized_svd

from retold.detection.dlpdm import dlcpm, word_tiling
from retold.encoder.vectors import Matrix, unit
from retold.evaluation.choices import Measure
from retold.evaluation.corpus import Mask, Scores
from retold.evaluation.vectors import Texts

# Levenshtein's time grows with the square of the length, so it reads only this much of a long document.
LEVENSHTEIN_CHARACTERS = 100_000

_WORD = re.compile(r"\w+")


def cosine(firsts: Matrix, seconds: Matrix, _: Sequence[Texts] = ()) -> Scores:
    return np.asarray((firsts * seconds).sum(axis=1).clip(0, 1), float)


def euclidean(firsts: Matrix, seconds: Matrix, _: Sequence[Texts]) -> Scores:
    """One less the distance, in units of the distance between two unrelated vectors."""
    return np.asarray((1 - np.linalg.norm(firsts - seconds, axis=1) / np.sqrt(2)).clip(min=0), float)


def manhattan(firsts: Matrix, seconds: Matrix, _: Sequence[Texts]) -> Scores:
    return np.asarray((1 - np.abs(firsts - seconds).sum(axis=1) / np.sqrt(2 * firsts.shape[1])).clip(min=0), float)


def composite(firsts: Matrix, seconds: Matrix, pairs: Sequence[Texts]) -> Scores:
    return np.array([dlcpm(near, *words) for near, words in zip(cosine(firsts, seconds), _bags(pairs), strict=True)])


def jaccard(pairs: Sequence[Texts]) -> Scores:
    return np.array([len(a.keys() & b.keys()) / max(1, len(a.keys() | b.keys())) for a, b in _bags(pairs)])


def tiling(pairs: Sequence[Texts]) -> Scores:
    return np.array([word_tiling(*words) for words in _bags(pairs)])


def levenshtein(pairs: Sequence[Texts]) -> Scores:
    most = LEVENSHTEIN_CHARACTERS
    return np.array([Levenshtein.normalized_similarity(a[:most], b[:most]) for a, b in pairs])


def tfidf(pairs: Sequence[Texts], training: Mask, latent: bool = False) -> Scores:
    """The weights come from the training part alone. A word that it lacks counts as the rarest."""
    places = {text: place for place, text in enumerate(sorted({text for pair in pairs for text in pair}))}
    sides = np.array([[places[text] for text in pair] for pair in pairs])
    seen = np.unique(sides[training])
    counts = CountVectorizer(analyzer=lambda text: _WORD.findall(text.lower()) or [text]).fit_transform(places)
    rows = TfidfTransformer().fit(counts[seen]).transform(counts)
    if not latent:
        return np.asarray(rows[sides[:, 0]].multiply(rows[sides[:, 1]]).sum(axis=1)).ravel().clip(max=1)
    words = len(np.unique(counts[seen].indices))
    size = min(round(log2(words) * log2(len(seen))), len(seen) - 1, words - 1)  # the thesis's equation 47
    topics = unit(rows @ randomized_svd(rows[seen], max(1, size), random_state=0)[2].T)
    return cosine(topics[sides[:, 0]], topics[sides[:, 1]])


def lsi(pairs: Sequence[Texts], training: Mask) -> Scores:
    return tfidf(pairs, training, latent=True)


def _bags(pairs: Sequence[Texts]) -> list[tuple[Counter[str], Counter[str]]]:
    bags = {text: Counter(_WORD.findall(text.lower())) for text in {text for pair in pairs for text in pair}}
    return [(bags[first], bags[second]) for first, second in pairs]


OfVectors = Callable[[Matrix, Matrix, Sequence[Texts]], Scores]

OF_VECTORS: dict[Measure, OfVectors] = {
    Measure.COSINE: cosine,
    Measure.EUCLIDEAN: euclidean,
    Measure.MANHATTAN: manhattan,
    Measure.DLCPM: composite,
}
OF_WHOLE_VECTORS: dict[Measure, OfVectors] = {Measure.COSINE_WHOLE: cosine}
OF_TEXTS: dict[Measure, Callable[[Sequence[Texts]], Scores]] = {
    Measure.JACCARD: jaccard,
    Measure.LEVENSHTEIN: levenshtein,
    Measure.TILING: tiling,
}
FITTED: dict[Measure, Callable[[Sequence[Texts], Mask], Scores]] = {Measure.TFIDF: tfidf, Measure.LSI: lsi}

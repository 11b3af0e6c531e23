"""Texts as DLPDM prepares and embeds them. Each vector is made once, and kept in the cache."""

import time
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from retold.checking.batch import Progress
from retold.checking.cache import Cache
from retold.checking.checker import Checker
from retold.detection.dlpdm import prepare
from retold.documents.document import Document
from retold.documents.words import Span
from retold.encoder.device import precision_for
from retold.encoder.exported import export_folder
from retold.encoder.vectors import Matrix, unit
from retold.evaluation.corpus import Pair, are_documents

# How much work an interrupted run loses, in texts. Fewer would leave cores idle between the chunks.
CHUNK_TEXTS = 128

Texts = tuple[str, str]


class _Column(Document):
    """A column of sentences as one document, since a single sentence is too short to show its language."""

    cells: tuple[Span, ...]

    @cached_property
    def sentences(self) -> list[Span]:
        return list(self.cells)


def prepared(pairs: list[Pair]) -> list[Texts]:
    """Lemmatised and in lower case."""
    firsts, seconds = [pair.first for pair in pairs], [pair.second for pair in pairs]
    if are_documents(pairs):
        done = {text: "".join(prepare(Document(text=text))[1][:1]) for text in {*firsts, *seconds}}
        return [(done[pair.first], done[pair.second]) for pair in pairs]
    return list(zip(_prepared_column(firsts), _prepared_column(seconds), strict=True))


def _prepared_column(texts: list[str]) -> list[str]:
    ends = np.cumsum([len(text) + 1 for text in texts]).tolist()
    cells = tuple((end - len(text) - 1, end - 1) for text, end in zip(texts, ends, strict=True))
    return prepare(_Column(text="\n".join(texts), cells=cells))[1][1:]


def model_key(checker: Checker) -> str:
    """Names the weights and their precision. A change in how documents are encoded leaves it alone."""
    return export_folder(checker.name, precision_for(checker.device)).name


def embed(
    pairs: Sequence[Texts], checker: Checker, cache: Cache, progress: Progress, whole: bool = False
) -> tuple[Matrix, Matrix, float]:
    """The unit vectors of the first and the second texts, and the seconds that they took when they were made.

    As in DLPDM, the model reads only as much as its window holds, unless `whole`.
    """
    model = model_key(checker)

    def key(text: str) -> tuple[object, ...]:
        return model, "timed vector", whole, text

    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    kept = {text: np.frombuffer(stored, np.float32) for text in texts if (stored := cache.get(key(text)))}
    if missing := [text for text in texts if text not in kept]:
        checker.encoder.sentences(["Ready."])  # loading is no part of the time
        advance = progress("Encoding", len(missing))
        for first in range(0, len(missing), CHUNK_TEXTS):
            chunk, start = missing[first : first + CHUNK_TEXTS], time.perf_counter()
            rows = checker.encoder.sentences(chunk, truncate=not whole)
            each = np.float32((time.perf_counter() - start) / len(chunk))
            for text, row in zip(chunk, rows, strict=True):
                kept[text] = np.append(row, each)
                cache.put(key(text), kept[text].tobytes())
            advance(len(chunk))
    firsts, seconds = (unit(np.array([kept[pair[side]][:-1] for pair in pairs])) for side in (0, 1))
    return firsts, seconds, float(sum(row[-1] for row in kept.values()))

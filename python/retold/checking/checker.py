"""Joins the encoder to the methods."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from retold.checking.recent_tokens import RecentTokens
from retold.detection.entry import Entry
from retold.detection.finding import Finding
from retold.detection.passages.regions import Regions
from retold.detection.passages.search import find_passages
from retold.detection.verdicts import Verdicts
from retold.detection.windows import searched_pieces
from retold.documents.document import Document
from retold.documents.plain import plain
from retold.encoder.choice import DEFAULT_MODEL, DeviceChoice
from retold.encoder.device import choose_device, precision_for
from retold.encoder.exported import identity
from retold.encoder.loading import ensure_exported
from retold.encoder.vectors import Vectors
from retold.errors import NoEnsembleError
from retold.settings import Method, Settings

if TYPE_CHECKING:
    from retold.checking.second_opinion import SecondOpinion
    from retold.encoder.runtime import Encoder

log = logging.getLogger(__name__)

# Raise it with any change to what is embedded: stored vectors are then made again.
VECTORS_VERSION = 2
# Sentences are encoded this many at a time, which bounds the memory that a thesis takes.
CHUNK_SENTENCES = 256


def _ignore(_: int) -> None:
    pass


class Checker:
    """One model, loaded when it is first needed."""

    def __init__(self, model: str = DEFAULT_MODEL, device: DeviceChoice = "auto", ensemble: Path | None = None) -> None:
        self.name = model
        self.device = choose_device(device)
        self._identity = f"{identity(model)}.{precision_for(self.device)}"
        self._ensemble = ensemble
        self._tokens = RecentTokens(lambda texts: self.encoder.tokens(texts))

    @cached_property
    def encoder(self) -> "Encoder":
        from retold.encoder.runtime import Encoder  # a check that finds all in its cache never needs onnxruntime

        encoder = Encoder(ensure_exported(self.name, self.device), self.device)
        log.info("Running %s on %s, in %s.", self.name, self.device, encoder.manifest.precision)
        return encoder

    @cached_property
    def second_opinion(self) -> "SecondOpinion":
        from retold.checking.second_opinion import SecondOpinion

        if not self._ensemble:
            raise NoEnsembleError(
                "no_ensemble",
                "The method is ensemble, but no trained ensemble is installed. Choose another method, or name a file "
                "from `retold train` in --ensemble or RETOLD_ENSEMBLE.",
            )

        @cache
        def encoder_of(model: str) -> "Encoder":
            return self.encoder if model == self.name else Checker(model, self.device).encoder

        return SecondOpinion(self._ensemble, encoder_of)

    def warm(self) -> None:
        """Pays now for all that the first document would otherwise wait for."""
        self.encoder.tokens(["Ready."])
        if self._ensemble:
            self.second_opinion.judge([("Ready.", "Steady.")])

    def forget(self) -> None:
        """Drops the sentences that are held in memory."""
        self._tokens.clear()

    def with_room(self) -> AbstractContextManager[None]:
        """For a job that goes over all its text twice: holds more sentences in memory until it ends."""
        return self._tokens.with_room()

    def fingerprint(self, method: Method) -> str:
        """Vectors with different fingerprints must never be compared."""
        return f"{self._identity}.{method}.{VECTORS_VERSION}"

    def encode(self, document: Document, method: Method, advance: Callable[[int], None] = _ignore) -> Vectors:
        """advance is told of each stretch of characters that is done."""
        done = 0
        if method == "dlpdm":
            from retold.detection.dlpdm import prepare

            spans, texts = prepare(document)
            # The thesis's document vector is of as much as the model's window holds.
            rows = np.vstack([self.encoder.sentences(texts[:1], truncate=True), self.encoder.sentences(texts[1:])])
        else:
            spans, searched = document.pieces, searched_pieces(document)
            rows = np.zeros((len(spans), self.encoder.width), np.float32)
            for first in range(0, len(searched), CHUNK_SENTENCES):
                chunk = searched[first : first + CHUNK_SENTENCES]
                texts = [plain(document.mended[slice(*spans[index])]) for index in chunk]
                for index, tokens in zip(chunk, self._tokens(texts), strict=True):
                    rows[index] = tokens.rows.sum(axis=0, dtype=np.float32) / max(1, len(tokens.rows))
                advance(spans[chunk[-1]][1] - done)
                done = spans[chunk[-1]][1]
        advance(len(document.text) - done)
        return Vectors(np.array(spans, np.int32).reshape(-1, 2), rows.astype(np.float16))

    def find(
        self,
        checked: Sequence[Entry],
        pool: Sequence[Entry],
        vectors: Mapping[str, Vectors],
        settings: Settings,
        verdicts: Verdicts,
        advance: Callable[[int], None] = _ignore,
    ) -> dict[str, list[Finding]]:
        """The findings of each checked document. The pool holds those too, and its order does not matter."""
        if settings.method == "dlpdm":
            from retold.detection.dlpdm import find_sentences

            results = find_sentences(checked, pool, vectors, settings)
        else:
            regions = Regions(self._tokens, self.fingerprint("passages"), verdicts)
            results = find_passages(checked, pool, vectors, regions, settings.sensitivity)
        findings, sources = {}, {entry.id: entry for entry in pool}
        for entry, found in zip(checked, results, strict=True):
            if settings.method == "ensemble":
                found = list(self.second_opinion.sift(entry, found, sources, verdicts))
            findings[entry.id] = found
            advance(len(entry.document.text))
        return findings

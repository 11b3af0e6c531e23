"""A trained ensemble, which says whether two English sentences are paraphrases."""

import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from pydantic import ValidationError

from retold.ensemble.features import measure
from retold.ensemble.file import FORMAT_VERSION, Contents, Header
from retold.ensemble.parsing import parse_pairs, require_parser
from retold.ensemble.similarities import probe, similarities
from retold.ensemble.wordnet import require_wordnet
from retold.errors import RetoldError

if TYPE_CHECKING:
    from retold.encoder.runtime import Encoder

# Far above any real file: one trained on 10,000 pairs has a few megabytes.
MOST_BYTES = 100 * 10**6
# Pairs are judged this many at a time, which bounds the memory that their token vectors take.
CHUNK_PAIRS = 128
# Another precision of the same model stays well above this, and another model falls far below.
LEAST_PROBE_COSINE = 0.9

# spaCy does not promise that one parser can serve two threads.
_judging = threading.Lock()


class Ensemble:
    def __init__(self, contents: Contents, digest: str) -> None:
        self.digest = digest
        self.model = contents.encoder.model if contents.encoder else None
        """The encoder that its features need, if any."""
        self._contents = contents
        self._proven: Encoder | None = None

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES)
        except OSError as error:
            raise _bad_file(path, f"cannot be read: {error.strerror}") from error
        try:
            if Header.model_validate_json(data).version != FORMAT_VERSION:
                raise _bad_file(path, "was made by another version of Retold. Train it again")
            contents = Contents.model_validate_json(data)
        except ValidationError as error:
            raise _bad_file(path, "is damaged, or was not made by `retold train`") from error
        require_parser()
        require_wordnet()
        return cls(contents, hashlib.sha256(data).hexdigest())

    def judge(self, pairs: Sequence[tuple[str, str]], encoder: "Encoder | None") -> list[bool]:
        """Whether each pair is a paraphrase. The encoder must be of `model`, and is not used if that is None."""
        verdicts: list[bool] = []
        for first in range(0, len(pairs), CHUNK_PAIRS):
            with _judging:
                parsed = parse_pairs(pairs[first : first + CHUNK_PAIRS])
            features = [measure(*pair, self._contents.frequencies) for pair in parsed]
            if self.model:
                more = similarities(parsed, self._as_trained(encoder))
                features = [some | others for some, others in zip(features, more, strict=True)]
            margins = self._contents.margins(np.array([list(each.values()) for each in features]))
            verdicts += [bool(a.lemmas and b.lemmas and m > 0) for (a, b), m in zip(parsed, margins, strict=True)]
        return verdicts

    def _as_trained(self, encoder: "Encoder | None") -> "Encoder":
        if encoder and encoder is not self._proven and self._contents.encoder:
            found, wanted = probe(encoder), np.array(self._contents.encoder.probe)
            if found.shape == wanted.shape and found @ wanted >= LEAST_PROBE_COSINE:
                self._proven = encoder
        if encoder is None or encoder is not self._proven:
            raise RetoldError(
                "ensemble_model",
                f"The ensemble needs the model {self.model} as it was in training. Use that model, or train again.",
            )
        return encoder


def _bad_file(path: Path, cause: str) -> RetoldError:
    return RetoldError("bad_ensemble", f"The ensemble {path} {cause}.")

"""Has a trained ensemble judge what `passages` found, and remembers its verdicts."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from retold.detection.entry import Entry
from retold.detection.finding import Finding
from retold.detection.sifting import sift
from retold.detection.verdicts import VerdictKey, Verdicts
from retold.ensemble.trained import Ensemble

if TYPE_CHECKING:
    from retold.encoder.runtime import Encoder


class SecondOpinion:
    def __init__(self, path: Path, encoder_of: Callable[[str], "Encoder"]) -> None:
        self._ensemble = Ensemble.load(path)
        self._encoder_of = encoder_of

    def sift(
        self, entry: Entry, findings: list[Finding], sources: Mapping[str, Entry], verdicts: Verdicts
    ) -> Iterator[Finding]:
        for finding in findings:
            source = sources[finding.source]
            if source.role == "template":  # it only ever excuses, so a veto would accuse
                yield finding
            else:
                classify = partial(self._remembered, entry.id, source.id, verdicts)
                yield from sift(finding, entry.document, source.document, classify)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        model = self._ensemble.model
        return self._ensemble.judge(pairs, self._encoder_of(model) if model else None)

    def _remembered(self, name: str, source: str, verdicts: Verdicts, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        key = VerdictKey(name, source, hashlib.sha256(repr((self._ensemble.digest, pairs)).encode()).hexdigest())
        if (stored := verdicts.get(key)) is None:
            stored = bytes(self.judge(pairs))
            verdicts.put(key, stored)
        return [bool(each) for each in stored]

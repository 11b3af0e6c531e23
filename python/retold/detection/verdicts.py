"""Where the costly decisions about candidate regions are remembered."""

from typing import NamedTuple, Protocol


class VerdictKey(NamedTuple):
    document: str
    source: str
    digest: str
    """A hash of all that the verdict depends on: both texts, the region and the model."""


class Verdicts(Protocol):
    """The values hold offsets and no text."""

    def get(self, key: VerdictKey) -> bytes | None: ...

    def put(self, key: VerdictKey, value: bytes) -> None: ...

"""Text as the model and the matchers should see it: without disguises, line wraps or invisible characters."""

import numpy as np
import regex
from numpy.typing import NDArray

_DROPPED = regex.compile(r"\p{Cf}+|(?<=\s\p{Cf}*)\s+")
_SPACE = regex.compile(r"\s")


def plain(text: str) -> str:
    if _is_plain(text):
        return text
    return _SPACE.sub(" ", _DROPPED.sub("", text))


def plain_offsets(text: str) -> NDArray[np.intp]:
    """Where each character of plain(text) stands in text."""
    if _is_plain(text):
        return np.arange(len(text))
    kept = np.ones(len(text), bool)
    for dropped in _DROPPED.finditer(text):
        kept[dropped.start() : dropped.end()] = False
    return np.flatnonzero(kept)


def _is_plain(text: str) -> bool:
    """Most text is, and this tells far sooner than the patterns."""
    return text.isprintable() and "  " not in text

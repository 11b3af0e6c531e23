"""Turns texts into windows of the model's token ids."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from retold.encoder.excerpts import excerpt, has_excerpts
from retold.encoder.exported import TOKENIZER

# Past this much text in all, loading the whole vocabulary once is quicker than making excerpts of it.
EXCERPT_CHARACTERS = 100_000


class Window(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]


class Tokenizing:
    def __init__(self, folder: Path, window: int) -> None:
        self._folder = folder
        self._window = window
        self._allowance = EXCERPT_CHARACTERS if has_excerpts(folder) else 0

    def windows(self, texts: Sequence[str]) -> list[list[Window]]:
        self._allowance -= sum(map(len, texts))
        if self._allowance > 0:
            tokenizer, ids = excerpt(self._folder, texts)
            tokenizer.enable_truncation(self._window)
        else:
            tokenizer, ids = self._whole, []
        return [
            [
                Window([ids[own] for own in each.ids] if ids else each.ids, each.offsets)
                for each in (first, *first.overflowing)
            ]
            for first in tokenizer.encode_batch(list(texts))
        ]

    @cached_property
    def _whole(self) -> Tokenizer:
        """Set up once: a change while another thread is using it would fail."""
        tokenizer = Tokenizer.from_file(str(self._folder / TOKENIZER))
        tokenizer.no_padding()
        tokenizer.enable_truncation(self._window)
        return tokenizer

"""Keeps the token vectors of recent sentences in memory: they are too large to store, and costly to make again."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from retold.encoder.vectors import Vectors

# About 250,000 words with the default model, and four times that during a batch. A job that fits is encoded once.
MOST_BYTES = 512 * 2**20
MOST_BATCH_BYTES = 2 * 2**30


class RecentTokens:
    def __init__(self, encode: Callable[[Sequence[str]], list[Vectors]]) -> None:
        self._encode = encode
        self._held: OrderedDict[str, Vectors] = OrderedDict()
        self._bytes = 0
        self._batches = 0
        self._lock = threading.Lock()

    def __call__(self, texts: Sequence[str]) -> list[Vectors]:
        with self._lock:
            return self._get(texts)

    def _get(self, texts: Sequence[str]) -> list[Vectors]:
        if missing := [text for text in dict.fromkeys(texts) if text not in self._held]:
            encoded = self._encode(missing)
            self._held.update(zip(missing, encoded, strict=True))
            self._bytes += sum(tokens.rows.nbytes for tokens in encoded)
        for text in texts:
            self._held.move_to_end(text)
        found = [self._held[text] for text in texts]
        self._trim()
        return found

    def _trim(self) -> None:
        while self._bytes > (MOST_BATCH_BYTES if self._batches else MOST_BYTES):
            self._bytes -= self._held.popitem(last=False)[1].rows.nbytes

    @contextmanager
    def with_room(self) -> Iterator[None]:
        with self._lock:
            self._batches += 1
        try:
            yield
        finally:
            with self._lock:
                self._batches -= 1
                self._trim()

    def clear(self) -> None:
        with self._lock:
            self._held.clear()
            self._bytes = 0

"""Reads a file's bytes into a document."""

from itertools import islice
from typing import Self

from retold.documents import limits, notices
from retold.documents.decoding import decode
from retold.documents.document import Document
from retold.documents.extraction.processes import Processes
from retold.documents.formats import identify
from retold.documents.lookalikes import count_disguises
from retold.documents.refusals import refusal
from retold.documents.words import WORD

READER_VERSION = 1
"""Goes up whenever a file could be read differently, so that cached readings lapse."""

# A stray letter from another keyboard layout is no disguise, and a notice casts suspicion.
FEWEST_DISGUISES = 3


class Reader:
    """Reads files from any number of threads. Close it, or use it in `with`, to end its extraction processes."""

    def __init__(self, seconds: float = limits.EXTRACTION_SECONDS) -> None:
        self._processes = Processes(seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._processes.close()

    def read(self, data: bytes, suffix: str, scan_languages: str = "eng") -> Document:
        """Raises UnreadableError, with the cause, for a file that gives no text."""
        if not data:
            raise refusal("empty")
        if len(data) > limits.MAX_BYTES:
            raise refusal("too_large")
        format = identify(data, suffix)
        if format == "text":
            return read_text(decode(data))
        document = self._processes.extract(data, format, scan_languages)
        if not WORD.search(document.text):
            raise refusal("only_hidden_text" if notices.HIDDEN_TEXT in document.notices else "no_text")
        return _inspected(document)


def read_text(text: str) -> Document:
    """The document whose text is this string. Raises UnreadableError if it is blank or too long."""
    if not text or text.isspace():
        raise refusal("empty")
    # Half a surrogate pair, which JSON can carry, could be neither hashed nor stored.
    return _inspected(Document(text=text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")))


def _inspected(document: Document) -> Document:
    if len(document.text) > limits.MAX_CHARACTERS:
        raise refusal("too_long")
    words = sum(1 for _ in islice(WORD.finditer(document.text), limits.MAX_WORDS + 1))
    if words > limits.MAX_WORDS:
        raise refusal("too_long")
    found = list(document.notices)
    if count_disguises(document.text) >= FEWEST_DISGUISES:
        found.append(notices.LOOK_ALIKES)
    if words < notices.LITTLE_WORDS:
        found.append(notices.LITTLE_TEXT)
    return document.model_copy(update={"notices": tuple(found)})

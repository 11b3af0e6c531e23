"""A document's text while it is being put together."""

import re
from collections.abc import Iterable

from retold.documents import limits, notices
from retold.documents.document import Document, Notice
from retold.documents.refusals import refusal
from retold.documents.words import WORD, Span

_SPACES = re.compile(r"[ \t\r\f\v\xa0]+")
# Control characters, halves of surrogate pairs and non-characters, which fonts and parsers leave behind.
_DEBRIS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})


class Draft:
    def __init__(self) -> None:
        self._paragraphs: list[str] = []
        self._footnotes: list[str] = []
        self._quotes: list[Span] = []
        self._length = 0
        self._hidden = False

    def add(self, paragraph: str, quoted: bool = False) -> None:
        lines = _SPACES.sub(" ", _DEBRIS.sub("", paragraph.translate(_LIGATURES))).split("\n")
        paragraph = re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in lines)).strip()
        if not paragraph:
            return
        start = self._length + 2 if self._paragraphs else 0
        if quoted:
            continued = self._quotes and self._quotes[-1][1] == self._length
            self._quotes.append((self._quotes.pop()[0] if continued else start, start + len(paragraph)))
        self._paragraphs.append(paragraph)
        self._length = start + len(paragraph)
        if self._length > limits.MAX_CHARACTERS:
            raise refusal("too_long")

    def add_footnote(self, note: str) -> None:
        """Notes go to the end, so that they break no sentence."""
        self._footnotes.append(note)

    def leave_out(self, hidden: str) -> None:
        self._hidden = self._hidden or bool(WORD.search(hidden))

    def has_little_text(self) -> bool:
        words = (word for paragraph in self._paragraphs for word in WORD.finditer(paragraph))
        return not any(count >= notices.LITTLE_WORDS for count, _ in enumerate(words, 1))

    def finish(self, others: Iterable[Notice]) -> Document:
        for note in self._footnotes:
            self.add(note)
        found = [notices.HIDDEN_TEXT] if self._hidden else []
        return Document(text="\n\n".join(self._paragraphs), notices=(*found, *others), block_quotes=tuple(self._quotes))

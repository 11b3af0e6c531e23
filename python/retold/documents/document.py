"""A document: extracted text, and what is derived from it on demand."""

import hashlib
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from typing import Literal

from pydantic import BaseModel, ConfigDict

from retold.documents.language import language_of
from retold.documents.lookalikes import repair
from retold.documents.plain import plain
from retold.documents.sentences import cut_run_ons, find_sentences
from retold.documents.words import Span, find_words

NoticeCode = Literal["hidden_text", "look_alikes", "ocr", "poor_ocr", "little_text", "not_english"]


class Notice(BaseModel):
    """Something odd about a file. It never holds any of the file's text."""

    model_config = ConfigDict(frozen=True)

    code: NoticeCode
    message: str


class Document(BaseModel):
    """The fields are all that needs storing."""

    model_config = ConfigDict(frozen=True)

    text: str
    notices: tuple[Notice, ...] = ()
    block_quotes: tuple[Span, ...] = ()
    """What the file's own formatting sets off as a quotation."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @cached_property
    def words(self) -> list[Span]:
        return find_words(self.text)

    @cached_property
    def sentences(self) -> list[Span]:
        return find_sentences(self.mended)

    @cached_property
    def pieces(self) -> list[Span]:
        """The sentences, with run-ons cut short."""
        return cut_run_ons(self.text, self.sentences)

    @cached_property
    def mended(self) -> str:
        """The text with its look-alike letters undone, at the same offsets."""
        return repair(self.text)

    @cached_property
    def language(self) -> str | None:
        return language_of(self.mended)

    @cached_property
    def piece_bounds(self) -> Sequence[int]:
        """The first word of each piece, and then the number of words."""
        return array("q", [*(bisect_left(self.word_starts, start) for start, _ in self.pieces), len(self.words)])

    @cached_property
    def word_starts(self) -> Sequence[int]:
        return array("q", [start for start, _ in self.words])

    @cached_property
    def word_keys(self) -> Sequence[int]:
        """A number for each word, equal for words that read the same. It holds within one process only."""
        words = [self.mended[start:end] for start, end in self.words]
        keys = {word: hash(unicodedata.normalize("NFKC", plain(word)).casefold()) for word in set(words)}
        return array("q", map(keys.__getitem__, words))

    def piece_of(self, word: int) -> int:
        return bisect_right(self.pieces, self.words[word][0], key=itemgetter(0)) - 1

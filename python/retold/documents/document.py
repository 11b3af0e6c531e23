"""A document: extracted text, and what is derived from it on demand."""

import hashlib
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict

from retold.documents.sentences import cut_run_ons, find_sentences
from retold.documents.words import Span, find_words

NoticeCode = Literal["hidden_text", "look_alikes", "ocr", "poor_ocr", "little_text"]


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
        return find_sentences(self.text)

    @cached_property
    def pieces(self) -> list[Span]:
        """The sentences, with run-ons cut short."""
        return cut_run_ons(self.text, self.sentences)

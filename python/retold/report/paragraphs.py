"""Cuts a text into the paragraphs that a page shows."""

import re
from collections.abc import Iterator

from retold.documents.words import Span

# A line of at least this many characters that stops mid-sentence was wrapped, not ended. Lower joins up lists.
WRAPPED_LINE = 50
# A longer paragraph is cut, or the browser would have to lay out all of it at once.
LONGEST_PARAGRAPH = 6000

_BREAKS = r"\n\r\v\f\x85\u2028\u2029"
_LINE = re.compile(rf"\S(?:[^{_BREAKS}]*\S)?")
_BREAK = re.compile(rf"\r\n|[{_BREAKS}]")
_STOP = re.compile(r"[.!?:。！？؟।][\"'”’“»«)\]]*$")
_CUTS = (". ", "。", " ")


def find_paragraphs(text: str) -> Iterator[Span]:
    """In order and apart. Only white space lies between them."""
    for start, end in _unwrapped(text):
        while end - start > LONGEST_PARAGRAPH:
            limit = start + LONGEST_PARAGRAPH
            places = (text.rfind(cut, limit - LONGEST_PARAGRAPH // 2, limit) for cut in _CUTS)
            cut = next((place + 1 for place in places if place >= 0), limit)
            yield start, cut
            start = cut
        yield start, end


def _unwrapped(text: str) -> list[Span]:
    paragraphs: list[Span] = []
    above = ""
    for line in _LINE.finditer(text):
        runs_on = len(above) >= WRAPPED_LINE and "\t" not in above and not _STOP.search(above[-8:])
        if (
            above
            and (runs_on or line[0][0].islower())
            and len(_BREAK.findall(text, paragraphs[-1][1], line.start())) == 1
        ):
            paragraphs[-1] = (paragraphs[-1][0], line.end())
        else:
            paragraphs.append(line.span())
        above = line[0]
    return paragraphs

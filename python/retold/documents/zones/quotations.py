"""Finds quotations, and tells those of an honest writer from marks put around a copy."""

from collections.abc import Iterator
from itertools import groupby

import regex

from retold.documents.document import Document
from retold.documents.words import Span
from retold.documents.zones.spans import chain, count_words, merge, touching

# The longest unbroken quotation, in words, with and without a lead-in or a citation.
# Higher spares long honest quotations, and lets more be hidden between marks.
LONGEST_INTRODUCED = 300
LONGEST_BARE = 80
# Past these shares of a document, quotations are its substance: first the bare ones stop being believed, then all.
MOST_BARE = 1 / 4
MOST_QUOTED = 2 / 3
# So many words may be quoted however short the document is.
ALWAYS_ALLOWED = 60
# How many characters may stand between a quotation and its citation.
CITATION_REACH = 30

_CLOSERS = {
    '"': ('"', "”"),
    "“": ("”", '"', "“", "''"),
    "„": ("“", "”", '"'),
    "”": ("”",),
    "«": ("»",),
    "»": ("«", "»"),
    "‹": ("›",),
    "›": ("‹",),
    "「": ("」",),
    "『": ("』",),
    "〝": ("〞", "〟"),
    "＂": ("＂",),
    "״": ("״",),
    "``": ("''", '"'),
    "''": ("''",),
    "'": ("'", "’"),
    "‘": ("’", "'"),
    "‚": ("‘", "’"),
}
_MARKS = sorted({*_CLOSERS, *(mark for closers in _CLOSERS.values() for mark in closers)}, key=len, reverse=True)
_SINGLE = ("'", "‘", "’", "‚")
# A paragraph's end closes nothing and forgets what is open, unless the sentence or the quotation plainly goes on.
_TOKEN = regex.compile("|".join(_MARKS) + r"""|\n[^\S\n]*+\n\s*+(?![\p{Ll}"“„«»‘'])""")
_OPENS = regex.compile(r"(?<=^|[\s,:(\[]).[\p{L}\p{N}]")
_CLOSES = regex.compile(r"(?<=[^\s:(\[]).(?:[\s.,;:!?)]|$)")
_SINGLE_OPENS = regex.compile(r"(?<![\p{L}\p{N}.!?]).(?!(?i:\d\ds?|tis|twas|em|til|cause|[nst])\b)[\p{L}\p{N}\[.…]")
_SINGLE_CLOSES = regex.compile(r"(?<=\S).(?![\p{L}\p{N}])")
_POSSESSIVE = regex.compile(r"(?<=s|in).\s\p{Ll}")
_LINE = regex.compile(r"[^\n]*\n|[^\n]+")
_SET_OFF = regex.compile(r" {0,3}>| {4}| {0,3}\t")
_LIST_ITEM = regex.compile(r"\s*+(?:[-*•]|\d{1,3}[.)])\s")
# A heading has no full stop either, so words alone lead in only from the same paragraph.
_LEAD_IN = regex.compile(r"(?<=[:：][\s>]{0,20}|[\p{L},，)\]—–] {0,3}(?:\r?\n)?)")
_SPEAKER = regex.compile(r",? \p{Ll}{2}|(?<=,.) \p{L}")


def find_quotations(document: Document) -> list[Span]:
    return merge([*_between_marks(document.text), *_set_off(document.text), *document.block_quotes])


def credible_quotations(document: Document, quotations: list[Span], citations: list[Span]) -> list[Span]:
    introduced: list[Span] = []
    bare: list[Span] = []
    # Quotations with nothing of the author's between them are one quotation.
    for run in chain(document, quotations, gap=0):
        start, end = run[0][0], run[-1][1]
        words = count_words(document, run)
        if (
            _LEAD_IN.match(document.text, start)
            or _SPEAKER.match(document.text, end)
            or touching(citations, start - CITATION_REACH, start)
            or touching(citations, end - CITATION_REACH, end + CITATION_REACH)
        ):
            introduced += run if words <= LONGEST_INTRODUCED else []
        elif words <= LONGEST_BARE:
            bare += run

    def within(spans: list[Span], share: float) -> bool:
        return count_words(document, spans) <= max(ALWAYS_ALLOWED, share * len(document.words))

    if not within(bare, MOST_BARE) or not within(quotations, MOST_QUOTED):
        bare = []
    own_words = count_words(document, quotations) < len(document.words)
    return merge(introduced + bare) if own_words and within(introduced + bare, MOST_QUOTED) else []


def _between_marks(text: str) -> Iterator[Span]:
    opened: dict[str, int] = {}
    doubted: set[int] = set()
    for token in _TOKEN.finditer(text):
        mark, at = token[0], token.start()
        if mark[0] == "\n":
            opened.clear()
            continue
        if mark in _SINGLE:
            may_open, may_close = bool(_SINGLE_OPENS.match(text, at)), bool(_SINGLE_CLOSES.match(text, at))
        else:
            # Spaces on both sides, as in French, or on neither, as in Chinese, leave both open.
            may_open = not _CLOSES.match(text, token.end() - 1) if len(mark) == 1 else True
            may_close = not _OPENS.match(text, token.end() - 1)
        opener = next((opener for opener in reversed(opened) if mark in _CLOSERS[opener]), None)
        if opener and may_close:
            start = opened[opener]
            if mark in _SINGLE and _POSSESSIVE.match(text, at):
                # This may be "the students' work": close here, but let a surer mark close it later.
                if start not in doubted:
                    yield start, token.end()
                doubted.add(start)
                continue
            yield start, token.end()
            opened = {other: place for other, place in opened.items() if place < start}
        # A quotation of several paragraphs opens each, and closes only the last.
        elif may_open and mark in _CLOSERS and (mark not in opened or text[at - 1] != "\n"):
            opened[mark] = at


def _set_off(text: str) -> Iterator[Span]:
    """Lines that begin with >, and indented blocks of a text that is not itself indented."""
    indented: list[Span] = []
    for set_off, group in groupby(_LINE.finditer(text), lambda line: bool(_SET_OFF.match(line[0]) and line[0].strip())):
        lines = list(group)
        if not set_off:
            continue
        start, end = lines[0].start(), lines[-1].end()
        if lines[0][0].lstrip().startswith(">"):
            yield start, end
        elif _LIST_ITEM.match(lines[0][0]):
            continue
        # One indented line is a paragraph's first, unless a colon announces it.
        elif len(lines) > 1 or text[max(0, start - 8) : start].rstrip().endswith(":"):
            indented.append((start, end))
    if sum(end - start for start, end in indented) <= MOST_QUOTED * len(text):
        yield from indented

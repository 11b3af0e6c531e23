"""Reads RTF, first settling what Tika would pass on unmarked: hidden text, comments, notes, rows and quotations."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from retold.documents.extraction.draft import Draft
from retold.documents.extraction.markup import QUOTE_STYLE
from retold.documents.extraction.tika import QUOTE_MARK, read_with_tika
from retold.documents.extraction.visibility import TINY_POINTS, is_white

_TOKEN = re.compile(rb"\\([a-z]+)(-?\d{1,10})? ?|\\'[0-9a-f]{2}|\\.|[{}]|[^\\{}]+", re.IGNORECASE | re.DOTALL)
_COLOUR = re.compile(rb"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
_STYLE = re.compile(rb"\{\\s(\d{1,9})\b((?:[^{};]|\{[^{}]*\}){0,2000}+);")
_SKIPPED = re.compile(rb"(?:header|footer)[lrf]?|annotation|atnid|atnauthor|pict|objdata")
_NOT_PROSE = (b"fonttbl", b"colortbl", b"stylesheet", b"info", b"fldinst", b"xe", b"tc")
# Tika makes a paragraph of each cell and forgets styles.
_REWRITTEN = {b"cell": b"{ }", b"row": rb"\par ", b"footnote": rb"\par "}
_QUOTE_MARK = rb"{\uc0\u%d }" % (ord(QUOTE_MARK) - 0x10000)


class _Tables(NamedTuple):
    whites: set[int]
    quote_styles: set[int]


class _State(NamedTuple):
    skipped: bool = False
    prose: bool = True
    footnote: bool = False
    quoted: bool = False
    deleted: bool = False
    vanished: bool = False
    white: bool = False
    tiny: bool = False
    highlighted: bool = False


def read_rtf(data: bytes, draft: Draft) -> None:
    tables = _tables(data)
    # Shaded paragraphs, cells and shapes are rare enough that any of them is taken to excuse white text.
    fills = {int(index) for index in re.findall(rb"\\(?:cl)?cbpat(\d{1,9})", data)}
    shaded = bool(fills - tables.whites - {0}) or rb"\shptxt" in data
    body: list[bytes] = []
    notes: list[bytes] = []
    in_header = True
    for token, state in _tokens(data, tables):
        text, word = token[0], token[1]
        if text in (b"{", b"}"):
            pass
        elif state.skipped:
            continue
        elif word and word != b"u":
            text = (_QUOTE_MARK if word == b"par" and state.quoted else b"") + _REWRITTEN.get(word, text)
        elif state.prose and state.deleted:
            continue
        elif state.prose and (state.vanished or state.tiny or (state.white and not state.highlighted and not shaded)):
            draft.leave_out(text.decode("latin-1"))
            text = b"{}" if state.vanished or not text.strip(b"\r\n") else b"{ }"
        if in_header and state.prose and word in (None, b"u") and text.strip(b"{} \r\n"):
            # Tika drops all text until a control word, such as this harmless one, shows that the header is over.
            body.append(rb"\ltrch ")
            in_header = False
        (notes if state.footnote else body).append(text)
    read_with_tika(b"".join([*body[:-1], b"{", *notes, b"}}"]), draft)


def _tables(data: bytes) -> _Tables:
    table = re.search(rb"\\colortbl([^}]*)", data)
    colours = [_COLOUR.search(entry) for entry in table[1].split(b";")] if table else []
    names = ((style[1], re.sub(rb"\\[a-z]+-?\d* ?", b"", style[2])) for style in _STYLE.finditer(data))
    return _Tables(
        whites={index for index, colour in enumerate(colours) if colour and is_white(*map(int, colour.groups()))},
        quote_styles={int(number) for number, name in names if QUOTE_STYLE.search(name.decode("latin-1").strip())},
    )


def _tokens(data: bytes, tables: _Tables) -> Iterator[tuple[re.Match[bytes], _State]]:
    """Each token, with the state that it leaves in force."""
    states = [_State()]
    # LibreOffice marks a footnote as a group that readers may skip.
    data = data.replace(rb"\*\footnote", rb"\footnote")
    position = data.index(b"{")
    while token := _TOKEN.match(data, position):
        position, number = token.end(), int(token[2] or 1)
        if token[1] == b"bin":
            position += max(0, number)
            continue
        if token[0] == b"{":
            states.append(states[-1])
        elif token[0] == b"}":
            states.pop()
        elif token[1] or token[0] == rb"\*":
            states[-1] = _changed(states[-1], token[1] or b"*", number, tables)
        yield token, states[-1]
        if len(states) == 1:
            return
    raise ValueError("The outermost group never closes.")


def _changed(state: _State, word: bytes, number: int, tables: _Tables) -> _State:
    if _SKIPPED.fullmatch(word):
        return state._replace(skipped=True)
    if word == b"*" or word in _NOT_PROSE:
        return state._replace(prose=False)
    match word:
        case b"footnote":
            return state._replace(footnote=True, quoted=False)
        case b"pard" | b"s":
            return state._replace(quoted=word == b"s" and number in tables.quote_styles)
        case b"plain":
            return _State(state.skipped, state.prose, state.footnote, state.quoted)
        case b"deleted":
            return state._replace(deleted=bool(number))
        case b"v":
            return state._replace(vanished=bool(number))
        case b"cf":
            return state._replace(white=number in tables.whites)
        case b"cb" | b"chcbpat" | b"highlight":
            return state._replace(highlighted=number != 0 and number not in tables.whites)
        case b"fs":
            return state._replace(tiny=0 < number <= 2 * TINY_POINTS)
    return state

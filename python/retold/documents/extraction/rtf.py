"""Reads RTF, first removing what Tika would pass on unmarked: hidden text, comments, headers and footers."""

import re
from typing import NamedTuple

from retold.documents.extraction.draft import Draft
from retold.documents.extraction.tika import read_with_tika
from retold.documents.extraction.visibility import TINY_POINTS, is_white

_TOKEN = re.compile(rb"\\([a-z]+)(-?\d{1,10})? ?|\\'[0-9a-f]{2}|\\.|[{}]|[^\\{}]+", re.IGNORECASE | re.DOTALL)
_COLOUR = re.compile(rb"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
_SKIPPED = re.compile(rb"(?:header|footer)[lrf]?|annotation|atnid|atnauthor|pict|objdata")
_TABLES = (b"fonttbl", b"colortbl", b"stylesheet", b"info", b"listtable", b"fldinst", b"xe", b"tc")
_GROUNDS = (b"cb", b"chcbpat", b"highlight")


class _State(NamedTuple):
    skipped: bool = False
    prose: bool = True
    deleted: bool = False
    vanished: bool = False
    white: bool = False
    tiny: bool = False
    highlighted: bool = False


def read_rtf(data: bytes, draft: Draft) -> None:
    table = re.search(rb"\\colortbl([^}]*)", data)
    colours = [_COLOUR.search(entry) for entry in table[1].split(b";")] if table else []
    whites = {index for index, colour in enumerate(colours) if colour and is_white(*map(int, colour.groups()))}
    # Shaded paragraphs, cells and shapes are rare enough that any of them is taken to excuse white text.
    fills = {int(index) for index in re.findall(rb"\\(?:cl)?cbpat(\d{1,9})", data)}
    shaded = bool(fills - whites - {0}) or b"\\shptxt" in data
    kept: list[bytes] = []
    states = [_State()]
    position = data.index(b"{")
    while states and (token := _TOKEN.match(data, position)):
        position, word, number = token.end(), token[1], int(token[2] or 1)
        state = states[-1]
        if word == b"bin":
            position += max(0, number)
            continue
        if token[0] == b"{":
            states.append(state)
        elif token[0] == b"}":
            states.pop()
            if len(states) == 1:
                kept.append(b"}")
                break
        elif word and word != b"u":
            states[-1] = _changed(state, word, number, whites)
            if states[-1].skipped:
                continue
        elif token[0] == b"\\*":
            states[-1] = state._replace(prose=False)
        elif state.skipped or state.deleted:
            continue
        elif state.prose and (state.vanished or state.tiny or (state.white and not state.highlighted and not shaded)):
            draft.leave_out(token[0].decode("latin-1"))
            kept.append(b"{}" if state.vanished or not token[0].strip(b"\r\n") else b"{ }")
            continue
        kept.append(token[0])
    else:
        raise ValueError("The outermost group never closes.")
    read_with_tika(b"".join(kept), draft)


def _changed(state: _State, word: bytes, number: int, whites: set[int]) -> _State:
    if _SKIPPED.fullmatch(word):
        return state._replace(skipped=True)
    if word in _TABLES:
        return state._replace(prose=False)
    if word in _GROUNDS:
        return state._replace(highlighted=number != 0 and number not in whites)
    match word:
        case b"plain":
            return _State(state.skipped, state.prose)
        case b"deleted":
            return state._replace(deleted=bool(number))
        case b"v":
            return state._replace(vanished=bool(number))
        case b"cf":
            return state._replace(white=number in whites)
        case b"fs":
            return state._replace(tiny=0 < number <= 2 * TINY_POINTS)
    return state

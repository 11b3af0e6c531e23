"""The fonts that a PDF can use, and the characters that none of them has."""

import json
from collections.abc import Iterable
from functools import cache

import typst

_IN_NO_FONT = "\U0010fffd"
_PROBE = b"""
#set page(width: 40pt, height: 40pt, margin: 0pt)
#for character in json(bytes(sys.inputs.characters)) { page(text(character)) }
"""


@cache
def installed_fonts() -> typst.Fonts:
    """Searching the system takes a while, so a process does it once."""
    return typst.Fonts()


def missing_characters(characters: Iterable[str]) -> set[str]:
    """Typst draws an empty box for these and says nothing, so each is drawn alone and compared with that box."""
    doubtful = sorted(character for character in set(characters) if not character.isascii())
    if not doubtful:
        return set()
    inputs = {"characters": json.dumps([_IN_NO_FONT, *doubtful])}
    box, *drawn = typst.compile(_PROBE, format="svg", font_paths=installed_fonts(), sys_inputs=inputs)
    return {character for character, drawing in zip(doubtful, drawn, strict=True) if drawing == box}

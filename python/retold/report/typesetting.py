"""Runs Typst in a process of its own, which this file is the program of.

Typst keeps its last layouts in a cache that cannot be emptied: most of a gigabyte for a thesis, and people's words.
"""

import json
import subprocess
import sys
from pathlib import Path

import typst

from retold.errors import RetoldError

# Several times what the longest document needs.
MOST_SECONDS = 180

_IN_NO_FONT = "\U0010fffd"
_PROBE = b"""
#set page(width: 40pt, height: 40pt, margin: 0pt)
#for character in json(bytes(sys.inputs.characters)) { page(text(character)) }
"""


def typeset(template: Path, data: object, missing_font_warning: str) -> bytes:
    """Raises CalledProcessError if Typst fails. Its complaint may quote the data, so it stays in the error."""
    job = json.dumps([str(template), data, missing_font_warning]).encode()
    # Run by its path, the program imports next to nothing of Retold, and so starts at once.
    program = [sys.executable, "-P", __file__]
    try:
        return subprocess.run(program, input=job, capture_output=True, check=True, timeout=MOST_SECONDS).stdout
    except subprocess.TimeoutExpired:
        raise RetoldError("pdf_timeout", "Making the PDF took too long. Print the HTML report instead.") from None


def _compile(template: str, data: object, missing_font_warning: str) -> bytes:
    fonts, text = typst.Fonts(), json.dumps(data, ensure_ascii=False)
    missing = _missing_characters(text, fonts)
    inputs = {
        "data": text.translate({ord(character): f"[U+{ord(character):04X}]" for character in missing}),
        "missing": missing_font_warning if missing else "",
    }
    return typst.compile(template, font_paths=fonts, sys_inputs=inputs)


def _missing_characters(text: str, fonts: typst.Fonts) -> set[str]:
    """Typst draws an empty box for these and says nothing, so each is drawn alone and compared with that box."""
    doubtful = sorted(character for character in set(text) if not character.isascii())
    if not doubtful:
        return set()
    inputs = {"characters": json.dumps([_IN_NO_FONT, *doubtful])}
    box, *drawn = typst.compile(_PROBE, format="svg", font_paths=fonts, sys_inputs=inputs)
    return {character for character, drawing in zip(doubtful, drawn, strict=True) if drawing == box}


if __name__ == "__main__":
    sys.stdout.buffer.write(_compile(*json.load(sys.stdin.buffer)))

"""Reads the visible lines of one PDF page's text layer."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from statistics import median

import pypdfium2
import pypdfium2.raw as pdfium
from PIL.Image import Image

from retold.documents.extraction.draft import Draft
from retold.documents.extraction.layout import RIGHT_TO_LEFT, Line
from retold.documents.extraction.visibility import TINY_POINTS, WHITE_FROM, is_white

# The longer side of the picture in which pale text is looked for. Larger is slower.
PROOF_SIDE = 1200
# Neighbouring letters leave this much ink in the place of hidden text. Real print has several times more.
BLANK_INK_SHARE = 0.03
# More text than this at another angle is a table on its side, and is kept.
STAMP_CHARACTERS = 150

# PDFium marks a hyphen at a line's end with this, in place of the line break.
_HYPHEN = "\x02"
_SEGMENT = re.compile(rf"[^\s{_HYPHEN}][^\r\n{_HYPHEN}]*{_HYPHEN}?")
# TeX's older fonts print an accent as a character of its own, before the letter.
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "˘": "\u0306", "˚": "\u030a"}
_LOOSE_ACCENT = re.compile(rf"([{''.join(_ACCENTS)}])([aceginoruyzACEINOSUZı])")
# In turning Arabic around, PDFium puts a vowel sign before its letter, and loses the space after a Latin word.
_STRAY_VOWEL = re.compile(r" ([\u064b-\u0652]+)([\u0621-\u064a])")
_SCRIPT_EDGE = re.compile(r"(?<=[A-Za-z])(?=[\u05d0-\u05ea\u0621-\u064a])")
_PRESENTATION_FORMS = re.compile(r"[\ufb1d-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]+")


def render(page: pypdfium2.PdfPage, side: float) -> pypdfium2.PdfBitmap:
    return page.render(scale=side / max(page.get_size()), grayscale=True)


class TextLayer:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._text = page.get_textpage()
        self._raw = self._text.raw

    def lines(self, draft: Draft) -> list[Line]:
        # One character at a time, since the indexes of PDFium's whole text drift from those of its boxes.
        codes = (pdfium.FPDFText_GetUnicode(self._raw, index) for index in range(self._text.count_chars()))
        letters = [chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes]
        self._leave_out_hidden(letters, draft)
        text = "".join(letters)
        segments = [(found.start(), found.start() + len(found[0].rstrip())) for found in _SEGMENT.finditer(text)]
        angles = [round(math.degrees(pdfium.FPDFText_GetCharAngle(self._raw, start))) % 360 for start, _ in segments]
        shares: Counter[int] = Counter()
        for angle, (start, end) in zip(angles, segments, strict=True):
            shares[angle] += end - start
        upright = max(shares, key=shares.__getitem__, default=0)
        lines: list[Line] = []
        for angle, (start, end) in zip(angles, segments, strict=True):
            # A few words at another angle are a stamp or a watermark. Slanted type is only a little off.
            if 25 < (angle - upright) % 360 < 335 and shares[angle] < STAMP_CHARACTERS:
                continue
            line = self._line(text, start, end, 90 * round(angle / 90))
            if lines and _continues(lines[-1], line):
                line = _joined(lines.pop(), line)
            lines.append(line)
        return lines

    def _line(self, text: str, start: int, end: int, degrees: int) -> Line:
        letters = text[start:end]
        if RIGHT_TO_LEFT.search(letters):
            indexes = range(start, end)
            # PDFium turns a right-to-left line around letter by letter, and so the letters of each ligature too.
            glyphs = groupby(indexes, key=lambda i: self._text.get_charbox(i) if RIGHT_TO_LEFT.match(text[i]) else i)
            letters = "".join(text[i] for _, glyph in glyphs for i in reversed(list(glyph)))
        else:
            indexes = range(start, end, max(1, (end - start) // 5))
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        edges, baselines, sizes = [], [], []
        x, y = ctypes.c_double(), ctypes.c_double()
        for index in (i for i in (*indexes, end - 1) if not text[i].isspace()):
            left, bottom, right, top = self._text.get_charbox(index, loose=True)
            edges += [left * cos - bottom * sin, right * cos - top * sin]
            pdfium.FPDFText_GetCharOrigin(self._raw, index, x, y)
            baselines.append(-x.value * sin - y.value * cos)
            sizes.append(self._size(index))
        return Line(_tidied(letters), min(edges), max(edges), median(baselines), max(median(sizes), 0.1))

    def _size(self, index: int) -> float:
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._raw, index, matrix)
        return abs(float(pdfium.FPDFText_GetFontSize(self._raw, index))) * math.hypot(matrix.c, matrix.d)

    def _leave_out_hidden(self, letters: list[str], draft: Draft) -> None:
        def owner(index: int) -> bytes:
            return bytes(pdfium.FPDFText_GetTextObject(self._raw, index))

        printed = (index for index, letter in enumerate(letters) if not letter.isspace())
        for _, group in groupby(printed, key=owner):
            run = list(group)
            if self._is_hidden(run):
                draft.leave_out("".join(letters[index] for index in run))
                for index in run:
                    letters[index] = " "

    def _is_hidden(self, run: list[int]) -> bool:
        owner = pdfium.FPDFText_GetTextObject(self._raw, run[0])
        if not owner:
            return False
        # Bitmap fonts declare a size of their own choosing, so the glyphs must be tiny too.
        if self._size(run[0]) <= TINY_POINTS:
            boxes = [self._text.get_charbox(index) for index in run]
            if all(max(right - left, top - bottom) <= TINY_POINTS for left, bottom, right, top in boxes):
                return True
        red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
        known = pdfium.FPDFText_GetFillColor(self._raw, run[0], red, green, blue, alpha)
        pale = known and (is_white(red.value, green.value, blue.value) or alpha.value <= 255 - WHITE_FROM)
        unpainted = pdfium.FPDFTextObj_GetTextRenderMode(owner) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        # White type on a dark ground, and the unpainted text over a scan, do have something to see in their place.
        return (pale or unpainted) and self._is_blank(run)

    def _is_blank(self, run: list[int]) -> bool:
        proof, positions = self._proof
        boxes = [self._text.get_charbox(index) for index in run]
        left, bottom, right, top = zip(*boxes, strict=True)
        (x0, y0), (x1, y1) = positions.to_bitmap(min(left), max(top)), positions.to_bitmap(max(right), min(bottom))
        box = (max(0, min(x0, x1)), max(0, min(y0, y1)), min(proof.width, max(x0, x1)), min(proof.height, max(y0, y1)))
        if box[0] >= box[2] or box[1] >= box[3]:
            return False
        shades = proof.crop(box).histogram()
        return sum(shades[:WHITE_FROM]) <= BLANK_INK_SHARE * sum(shades)

    @cached_property
    def _proof(self) -> tuple[Image, pypdfium2.PdfPosConv]:
        bitmap = render(self._page, PROOF_SIDE)
        return bitmap.to_pil().convert("L"), bitmap.get_posconv(self._page)


def _continues(line: Line, piece: Line) -> bool:
    """PDFium also breaks a line at each superscript."""
    size = max(line.size, piece.size)
    return abs(piece.y - line.y) < 0.6 * size and piece.left > line.right - 2 * size


def _joined(line: Line, piece: Line) -> Line:
    space = " " if piece.left - line.right > 0.15 * line.size else ""
    main = max(line, piece, key=lambda part: len(part.text))
    return replace(main, text=line.text + space + piece.text, left=line.left, right=max(line.right, piece.right))


def _tidied(text: str) -> str:
    text = text.replace(_HYPHEN, "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LOOSE_ACCENT.sub(lambda pair: pair[2].replace("ı", "i") + _ACCENTS[pair[1]], text)
    text = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
    text = _SCRIPT_EDGE.sub(" ", _STRAY_VOWEL.sub(r"\2\1", text))
    return unicodedata.normalize("NFC", text)

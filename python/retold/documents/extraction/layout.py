"""Turns the lines of printed pages into paragraphs, without running headers, page numbers or line-end hyphens."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median, quantiles

import regex

from retold.documents.extraction.draft import Draft

# A gap this many times the usual one parts paragraphs. Lower would also part lines that hold a formula.
PARAGRAPH_GAP = 1.25
# Type that differs by more than this share is a heading or a note.
SIZE_CHANGE = 0.08
# How many lines before and after show where a column's right edge is: more would reach into other blocks.
EDGE_LINES = 4
# Where fewer lines than this end in a hyphen, the text was set without hyphenation and its hyphens are real.
HYPHENATED_SHARE = 0.02

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\u3000-\u303f\uff01-\uff60ー]"
_UNSPACED_GAP = regex.compile(rf"(?<={_UNSPACED})\n(?={_UNSPACED})")
RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_PAGE_NUMBER = regex.compile(
    r"[-–—(\[ ]*(?:\p{L}+\.? )??(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|\p{L}{2,3}) ?\d{1,4})?[-–—)\] ]*"
)
_BULLET = regex.compile(r"[•◦▪‣●○■\uf0a7\uf0b7]|[*·] ")
_NUMBERED = regex.compile(r"(?:\[\d+\]|\d+[.)]|[-–]) ")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}:][\p{Pe}\p{Pf}\"']*$")
_BROKEN_WORD = regex.compile(r"(?<![\p{L}-])(\p{L}++(?:-\p{L}++)*+)([-‐\xad])\n(?=(\p{L}*))")


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    y: float
    """Of the baseline, growing down the page."""
    size: float


@dataclass(frozen=True)
class _Usual:
    """The measures of the body text. Pitch and width are in multiples of the type size, which scans do not share."""

    pitch: float
    width: float


def join_pieces(pieces: Iterable[str]) -> str:
    """Joins words or lines with spaces, in the scripts that have them."""
    return _UNSPACED_GAP.sub("", "\n".join(pieces)).replace("\n", " ")


def read_pages(pages: list[list[Line]], draft: Draft) -> None:
    pages = [_left_to_right(page) for page in pages if page]
    if not pages:
        return
    usual = _measure(pages)
    pages = _without_margins(pages, usual)
    paragraphs = _paragraphs(pages, usual)
    whole = "\n".join(line.text for page in pages for line in page).lower()
    words = Counter(regex.findall(r"\p{L}+(?:-\p{L}+)*", whole))
    broken_words = [head + tail for head, _, tail in _BROKEN_WORD.findall(whole)]
    hyphenates = len(broken_words) > HYPHENATED_SHARE * whole.count("\n") or any(words[word] for word in broken_words)
    for before, lines in pairwise([[], *paragraphs]):
        text = "\n".join(line.text for line in lines)
        text = _BROKEN_WORD.sub(lambda broken: _mended(broken, words, hyphenates), text)
        draft.add(join_pieces([text]), quoted=_is_block_quote(before, lines))


def _left_to_right(page: list[Line]) -> list[Line]:
    """Mirrors a page of Arabic or Hebrew, so that every line starts at its left."""
    text = "".join(line.text for line in page)
    if len(RIGHT_TO_LEFT.findall(text)) * 3 < len(text):
        return page
    return [replace(line, left=-line.right, right=-line.left) for line in page]


def _measure(pages: list[list[Line]]) -> _Usual:
    widths = [(line.right - line.left) / line.size for page in pages for line in page]
    width = quantiles(widths * 2, n=10, method="inclusive")[7]
    pitches = [
        (b.y - a.y) / a.size
        for page in pages
        for a, b in pairwise(page)
        if b.y - a.y > a.size / 2 and a.right - a.left > 0.7 * width * a.size and not _SENTENCE_END.search(a.text)
    ]
    return _Usual(pitch=min(median(pitches or [1.2]), 3), width=width)


def _without_margins(pages: list[list[Line]], usual: _Usual) -> list[list[Line]]:
    def mark(line: Line) -> tuple[str, int]:
        return regex.sub(r"\d+", "0", line.text), round(line.y / line.size / 3)

    by_height = [sorted(page, key=lambda line: line.y) for page in pages]
    repeats = Counter(seen for page in by_height for seen in {mark(line) for line in page[:3] + page[-3:]})
    kept = []
    for number, (page, ordered) in enumerate(zip(pages, by_height, strict=True), 1):
        margins = set()
        for edge in (ordered[:4], ordered[:-5:-1]):
            for line, inner in pairwise(edge):
                apart = abs(inner.y - line.y) > PARAGRAPH_GAP * usual.pitch * line.size
                short = line.right - line.left < 0.6 * usual.width * line.size
                repeated = repeats[mark(line)] >= (3 if len(pages) > 3 else 2) and (apart or short)
                words = line.text.split()
                numbered = number > 1 and str(number) in (words[0], words[-1]) and line.y == ordered[0].y
                page_number = _PAGE_NUMBER.fullmatch(line.text) and (apart or line.text.isdecimal())
                if not (repeated or page_number or (numbered and apart and line.size < inner.size)):
                    break
                margins.add(line)
        kept.append([line for line in page if line not in margins])
    return [page for page in kept if page]


def _paragraphs(pages: list[list[Line]], usual: _Usual) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    # Footnotes wait for the end of the paragraph that runs on to the next page.
    notes: list[list[Line]] = []
    for page in pages:
        blocks = [[page[0]]]
        for index, line in enumerate(page[1:]):
            if _parts(page[index], line, page[max(0, index - EDGE_LINES) : index + EDGE_LINES + 1], usual):
                blocks.append([])
            blocks[-1].append(line)
        if paragraphs and not _parts(paragraphs[-1][-1], blocks[0][0], paragraphs[-1][-EDGE_LINES:], usual, True):
            paragraphs[-1] += blocks.pop(0)
            if not blocks:
                continue
        body = median(line.size for line in page)
        end = len(blocks)
        while end and blocks[end - 1][0].size < (1 - SIZE_CHANGE) * body:
            end -= 1
        if end:
            paragraphs += notes + blocks[:end]
            notes = []
        notes += blocks[end:]
    return paragraphs + notes


def _parts(line: Line, following: Line, nearby: list[Line], usual: _Usual, new_page: bool = False) -> bool:
    """Whether a paragraph ends with this line."""
    ended = bool(_SENTENCE_END.search(line.text))
    resized = abs(line.size - following.size) > SIZE_CHANGE * line.size
    if _BULLET.match(following.text):
        return True
    if not ended and following.text[0].islower():
        return False
    gap = (following.y - line.y) / line.size
    if new_page or gap < 0:
        if ended or (resized and not new_page):
            return True
    elif resized or gap > PARAGRAPH_GAP * usual.pitch or (ended and _opens(line, following, nearby)):
        return True
    # A line that had room for the next word ended on purpose.
    edge = max(other.right for other in nearby if abs(other.left - line.left) < line.size / 2)
    first_word = regex.split(rf" |(?<={_UNSPACED})", following.text, maxsplit=1)[0]
    needed = (following.right - following.left) * (len(first_word) + 1) / len(following.text) + 2 * line.size
    return edge - line.right > needed or line.right - line.left + needed < 0.6 * usual.width * line.size


def _opens(line: Line, following: Line, nearby: list[Line]) -> bool:
    """Whether the following line is numbered or indented as a paragraph's first is."""
    if _NUMBERED.match(following.text) or following.left > line.left + line.size:
        return True
    # After a block quotation the indent shows only against the paragraph's own second line.
    second = next((b for a, b in pairwise(nearby) if a is following and b.y > a.y), following)
    return following.left > second.left + line.size and following.right > line.right - 4 * line.size


def _mended(broken: regex.Match[str], words: Counter[str], hyphenates: bool) -> str:
    """The first half of a broken word, with its hyphen only if the rest of the text suggests that it has one."""
    head, hyphen, tail = broken.groups()
    first, second = head.lower(), tail.lower()
    if not tail:
        return head + hyphen
    compound = not hyphenates or words[f"{first}-{second}"] or "-" in head or (tail[0].isupper() and not head.isupper())
    both_are_words = words[first] > 1 and words[second] > 1 and min(len(head), len(tail)) > 3
    kept = hyphen != "\xad" and not words[first + second] and (compound or both_are_words)
    return head + hyphen if kept else head


def _is_block_quote(before: list[Line], lines: list[Line]) -> bool:
    """Print shows a quotation only by indenting it, as it does much else, so it must also be led into or cited."""
    if not before or len(lines) < 2 or _BULLET.match(lines[0].text) or _NUMBERED.match(lines[0].text):
        return False
    indent, size = lines[0].left - before[-1].left, lines[0].size
    even = all(abs(line.left - lines[0].left) < size / 2 for line in lines)
    introduced = before[-1].text.endswith(":") or bool(regex.search(r"\d[)\]]\.?$", lines[-1].text))
    return even and size < indent < 8 * size and introduced

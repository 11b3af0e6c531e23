"""Splits a text into sentences, and run-on sentences into pieces, with exact offsets."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

from retold.documents.words import WORD, Span

# Past this many words a sentence is cut: longer pieces blur a match's edges, shorter ones lose context.
RUN_ON_WORDS = 45
PIECE_WORDS = 30
# A line this much shorter than its paragraph's longest ended on purpose, as a heading or a list item does.
SHORT_LINE = 0.5
# sentencex takes quadratic time outside ASCII, so it gets this much at once. Less would cut into real paragraphs.
STRETCH_CHARACTERS = 60_000

_PARAGRAPH = re.compile(r"\S(?:[^\n\r\f\u2029]|(?:\r\n|\n|\r(?!\n))(?![^\S\n\r]*[\n\r]))*")
_LINE = re.compile(r"[^\n\r]+")
_ADDRESS = re.compile(r"\s*\W?(?:https?://|www\.)\S*\s*")
_SPACE = re.compile(r"\s")
_PAUSE = re.compile(r"[.!?;:,。；，、]")


def find_sentences(text: str) -> list[Span]:
    sentences: list[Span] = []
    for start, end in _blocks(text):
        first = len(sentences)
        for span in pairwise([start, *_cuts(text, start, end), end]):
            a, b = _trim(text, *span)
            if a == b:
                continue
            if len(sentences) > first and (text[a].islower() or not WORD.search(text, a, b)):
                sentences[-1] = (sentences[-1][0], b)
            else:
                sentences.append((a, b))
    return [span for span in sentences if WORD.search(text, *span)]


def cut_run_ons(text: str, sentences: list[Span]) -> list[Span]:
    """The sentences, with each run-on cut into pieces at the best pauses that it offers."""
    pieces: list[Span] = []
    for start, end in sentences:
        words = [word.span() for word in WORD.finditer(text, start, end)]
        done = 0
        while (left := len(words) - done) > RUN_ON_WORDS:
            aim = done + left // max(2, round(left / PIECE_WORDS))
            done = min(range(aim - 10, aim + 11), key=lambda i: abs(i - aim) - _pause(text, words, i))
            gap_start, gap_end = words[done - 1][1], words[done][0]
            space = _SPACE.search(text, gap_start, gap_end)
            cut = space.start() if space else gap_end
            pieces.append(_trim(text, start, cut))
            start = cut
        pieces.append(_trim(text, start, end))
    return pieces


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    """Where sentencex ends the sentences of a block."""
    while start < end:
        stop = min(start + STRETCH_CHARACTERS, end)
        # One space for each line break keeps the offsets, and makes hard wrapping irrelevant.
        boundaries = sentencex.get_sentence_boundaries("en", _SPACE.sub(" ", text[start:stop]))
        # The last quarter of a stretch is judged again with what follows it.
        sure = end if stop == end else stop - STRETCH_CHARACTERS // 4
        cuts = [cut for boundary in boundaries if (cut := start + boundary["end_index"]) <= sure]
        yield from cuts
        start = cuts[-1] if cuts and stop < end and cuts[-1] > start + STRETCH_CHARACTERS // 4 else sure


def _pause(text: str, words: list[Span], index: int) -> int:
    """How many words out of its way a cut should go to fall before this word."""
    mark = _PAUSE.search(text, words[index - 1][1], words[index][0])
    return 0 if not mark else 11 if mark[0] in ",，、" else 22


def _blocks(text: str) -> Iterator[Span]:
    """Stretches that no sentence crosses."""
    for paragraph in _PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        lines = [line.span() for line in _LINE.finditer(text, start, end)]
        # A long address overruns the width at which the other lines were wrapped.
        longest = max((b - a for a, b in lines if not _ADDRESS.fullmatch(text, a, b)), default=0)
        for (a, b), (following, _) in pairwise(lines):
            if b - a < SHORT_LINE * longest and not text[following : following + 20].lstrip()[:1].islower():
                yield start, b
                start = following
        yield start, end


def _trim(text: str, start: int, end: int) -> Span:
    inner = text[start:end]
    start += len(inner) - len(inner.lstrip())
    return start, start + len(inner.strip())

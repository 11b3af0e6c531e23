"""Reads the lines of scanned pages with Tesseract."""

import os
import shutil
import subprocess
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from itertools import starmap
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from retold.cores import core_count
from retold.documents import limits, notices
from retold.documents.document import Notice
from retold.documents.extraction.layout import Line, join_pieces
from retold.documents.refusals import refusal

if TYPE_CHECKING:
    from PIL.Image import Image

# Tesseract's confidence, 0 to 100. Clean print scores over 90; print in an alphabet that it was not told of, about 50.
GOOD_CONFIDENCE = 80
# A line under this is noise from a picture. Higher drops real lines of a blurred page.
NOISE_CONFIDENCE = 30
# Tesseract finds a word or two in any texture.
FEWEST_SURE_LETTERS = 10
# Words on a page, sure or not, from which it is taken for text and not for a figure.
PAGE_WORDS = 30
# Each takes a Tesseract and a few hundred megabytes, and several files may be being read.
MOST_PAGES_AT_ONCE = 4


class Scan(NamedTuple):
    turns: Iterable["Image"]
    """The page, turned each way that might be up, the likeliest first."""
    whole_page: bool
    """Whether it is expected to show text, and not perhaps a figure."""


@dataclass
class _Reading:
    lines: list[Line]
    words: int
    sure_letters: int
    confidence: float


class Scanner:
    """Reads the scanned pages of one file, and keeps track of how well that went."""

    def __init__(self, languages: str, on_page: Callable[[], None]) -> None:
        self._languages = languages
        self._on_page = on_page
        self._pages = 0
        self._read = False
        self._poor = False

    def read(self, scans: Iterable[Scan]) -> Iterator[list[Line]]:
        """The lines of each page in turn. A page is asked for only when a core is about to be free for it."""
        cores = min(core_count(), MOST_PAGES_AT_ONCE)
        started: deque[tuple[Future[_Reading | None], bool]] = deque()
        with ThreadPoolExecutor(cores) as threads:
            for turns, whole_page in scans:
                self._count_page()
                started.append((threads.submit(self._best_reading, turns), whole_page))
                if len(started) > cores:
                    yield self._accept(*started.popleft())
            yield from starmap(self._accept, started)

    def notices(self) -> list[Notice]:
        return [notices.OCR] * self._read + [notices.POOR_OCR] * self._poor

    def _count_page(self) -> None:
        if not self._pages:
            self._check_installation()
        self._pages += 1
        if self._pages > limits.MAX_SCANNED_PAGES:
            raise refusal("too_many_pages")

    def _best_reading(self, turns: Iterable["Image"]) -> _Reading | None:
        readings = []
        for picture in turns:
            readings.append(reading := self._recognise(picture))
            if reading.confidence >= GOOD_CONFIDENCE and reading.sure_letters >= FEWEST_SURE_LETTERS:
                break
        return max(readings, key=lambda reading: reading.sure_letters * reading.confidence, default=None)

    def _accept(self, reading: Future[_Reading | None], whole_page: bool) -> list[Line]:
        best = reading.result()
        self._on_page()
        if best is None:
            return []
        found = best.sure_letters >= FEWEST_SURE_LETTERS
        if not found or best.confidence < GOOD_CONFIDENCE:
            self._poor |= whole_page or best.words >= PAGE_WORDS
        self._read |= found
        return best.lines if found else []

    def _check_installation(self) -> None:
        if not shutil.which("tesseract"):
            raise refusal("ocr_missing", "tesseract-ocr")
        installed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True).stdout.splitlines()
        if missing := [language for language in self._languages.split("+") if language not in installed]:
            raise refusal("ocr_missing", " ".join(f"tesseract-ocr-{code.replace('_', '-')}" for code in missing))

    def _recognise(self, picture: "Image") -> _Reading:
        file = BytesIO()
        picture.save(file, "PPM")
        # Tesseract's threads slow it down on a busy machine.
        done = subprocess.run(
            ["tesseract", "stdin", "stdout", "-l", self._languages, "-c", "tessedit_create_tsv=1"],
            input=file.getvalue(),
            capture_output=True,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
        if done.returncode:
            raise refusal("crashed")
        return _parse(done.stdout.decode())


@dataclass
class _Word:
    text: str
    confidence: float
    left: int
    top: int
    width: int
    height: int


def _parse(tsv: str) -> _Reading:
    rows: dict[tuple[str, ...], list[_Word]] = defaultdict(list)
    for row in tsv.split("\n")[1:]:
        cells = row.split("\t")
        if len(cells) == 12 and cells[11].strip():
            rows[tuple(cells[2:5])].append(_Word(cells[11].strip(), float(cells[10]), *map(int, cells[6:10])))
    words = [word for row in rows.values() for word in row]
    if not words:
        return _Reading([], 0, 0, 0)
    # A word's height depends on its letters, so one size serves the whole page.
    size = 1.3 * median(word.height for word in words)
    lines = [
        Line(
            text=join_pieces(word.text for word in row),
            left=min(word.left for word in row),
            right=max(word.left + word.width for word in row),
            y=median(word.top + word.height for word in row),
            size=size,
        )
        for row in rows.values()
        if _confidence(row) >= NOISE_CONFIDENCE
    ]
    sure = [word.text for word in words if word.confidence >= GOOD_CONFIDENCE]
    sure_letters = sum(sum(map(str.isalpha, text)) for text in sure if len(text) > 2 or not text.isascii())
    # Tesseract reads a page that lies on its side as columns, whose boxes would make no sense as lines.
    upright = sum(word.width - word.height for word in words) > 0
    return _Reading(lines, len(words), sure_letters if upright else 0, _confidence(words))


def _confidence(words: list[_Word]) -> float:
    return sum(word.confidence * len(word.text) for word in words) / sum(len(word.text) for word in words)

"""Reads labelled pairs: a table of texts or of files, MSRP, the PAN pairs, or Clough and Stevenson's list."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path
from unicodedata import normalize

from retold.documents import limits
from retold.documents.reader import Reader, read_text
from retold.errors import UnreadableError
from retold.evaluation.choices import Pairing
from retold.evaluation.corpus import Pair
from retold.evaluation.sheet import Row, fault, read_lines, read_rows

# Their pairs grow with the square.
MOST_TOPIC_FILES = 400

_HEADINGS = {
    "label": "label quality category paraphrase isparaphrase isduplicate plagiarised plagiarized",
    "text1": "text1 texta sentence1 sentencea 1string question1",
    "text2": "text2 textb sentence2 sentenceb 2string question2",
    "file1": "file1 filea document",
    "file2": "file2 fileb source",
    "file": "file",
    "group": "group task",
    "part": "part split",
}
_NAMES = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split()}
_TEXTS, _FILES, _LIST = ("label", "text1", "text2"), ("label", "file1", "file2"), ("label", "file", "group")
_LABELS = dict.fromkeys(["1", "true", "yes", "y", "paraphrase", "cut", "light", "heavy"], True) | dict.fromkeys(
    ["0", "false", "no", "n", "non"], False
)
_PARTS = {"train": False, "training": False, "test": True}

Read = Callable[[Row, str], str]


def read_pairs(
    path: Path, test: Path | None = None, pairing: Pairing = "source", scan_languages: str = "eng"
) -> list[Pair]:
    """All the pairs of the file `test` are the test part."""
    with Reader() as reader:

        @cache
        def text_of(file: Path) -> str:
            with file.open("rb") as opened:
                data = opened.read(limits.MAX_BYTES + 1)
            return normalize("NFC", reader.read(data, file.suffix.lower(), scan_languages).text)

        def read(row: Row, column: str) -> str:
            name = row.filled(column)
            try:
                return text_of(row.path.parent / name.replace("\\", "/"))
            except (OSError, ValueError) as error:
                raise row.fault(f"{name} cannot be opened. A file's path starts at the table's folder.") from error
            except UnreadableError as error:
                raise row.fault(f"{name}: {error}") from error

        pairs = list(_read(path, pairing, read))
        if test and (test.resolve() == path.resolve() or any(pair.test for pair in pairs)):
            raise fault(path, "It holds test pairs already. Leave out --test.")
        return pairs + [replace(pair, test=True) for pair in (_read(test, pairing, read) if test else [])]


def _read(path: Path, pairing: Pairing, read: Read) -> Iterator[Pair]:
    rows = _pan_rows(path) if path.suffix == ".labels" else read_rows(path, _NAMES, [_TEXTS, _FILES, _LIST])
    if rows[0].cells.keys() >= {*_TEXTS}:
        return (_pair(row, _text(row, "text1"), _text(row, "text2")) for row in rows)
    if rows[0].cells.keys() >= {*_FILES}:
        return (_pair(row, read(row, "file1"), read(row, "file2")) for row in rows)
    return _by_source(rows, read) if pairing == "source" else _by_topic(rows, read)


def _pan_rows(path: Path) -> list[Row]:
    """NAME.labels lies beside NAME_s1.txt and NAME_s2.txt, with a line in each for each pair."""
    files = path, path.with_name(f"{path.stem}_s1.txt"), path.with_name(f"{path.stem}_s2.txt")
    columns = [[line.strip() for line in read_lines(file)] for file in files]
    for column in columns:
        while column and not column[-1]:
            column.pop()
    if not columns[0] or len({len(column) for column in columns}) > 1:
        sizes = ", ".join(f"{file.name} has {len(column)}" for file, column in zip(files, columns, strict=True))
        raise fault(path, f"Each of the three files needs a line for each pair, but {sizes}.")
    lines = enumerate(zip(*columns, strict=True), 1)
    return [Row(path, line, dict(zip(_TEXTS, cells, strict=True))) for line, cells in lines if any(cells)]


def _by_source(rows: list[Row], read: Read) -> Iterator[Pair]:
    """Each answer with the source of its own question."""
    sources: dict[str, Row] = {}
    for row in rows:
        if row.filled("label").casefold() == "orig" and sources.setdefault(row.filled("group"), row) is not row:
            raise row.fault(f"The group {row.cells['group']} has a source already.")
    if len(sources) == len(rows):
        raise fault(rows[0].path, "It lists only sources.")
    for row in rows:
        if (source := sources.get(row.filled("group"))) is None:
            raise row.fault(f"The group {row.cells['group']} has no source: a file with the label orig.")
        if source is not row:
            yield _pair(row, read(row, "file"), read(source, "file"))


def _by_topic(rows: list[Row], read: Read) -> Iterator[Pair]:
    """Every two files, which count as alike if they answer one question."""
    if len({row.filled("group") for row in rows}) < 3 or len(rows) > MOST_TOPIC_FILES:
        raise fault(rows[0].path, f"Pairing by topic takes three groups or more, and up to {MOST_TOPIC_FILES} files.")
    files = [(read(row, "file"), row.cells["group"]) for row in rows]
    for (first, group), (second, other) in combinations(files, 2):
        yield Pair(first, second, group == other, groups=frozenset({group, other}))


def _text(row: Row, column: str) -> str:
    try:
        return read_text(normalize("NFC", row.filled(column))).text
    except UnreadableError as error:
        raise row.fault(f"{column}: {error}") from error


def _pair(row: Row, first: str, second: str) -> Pair:
    word = row.filled("label").casefold()
    with suppress(ValueError):
        word = f"{float(word.replace(',', '.')):g}"
    if (label := _LABELS.get(word)) is None:
        raise row.fault(f"The label is {row.cells['label'][:40]!r}. Write 1 for a paraphrase and 0 for none.")
    test = _PARTS.get(row.filled("part").casefold()) if "part" in row.cells else False
    if test is None:
        raise row.fault(f"The part is {row.cells['part'][:40]!r}. Write train or test.")
    return Pair(first, second, label, test, frozenset([row.filled("group")] if "group" in row.cells else []))

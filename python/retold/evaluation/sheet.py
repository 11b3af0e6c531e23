"""Reads a CSV or TSV file as a spreadsheet saves it."""

import csv
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from retold.documents import limits
from retold.documents.decoding import decode
from retold.errors import RetoldError, UnreadableError

# Titles and notes may stand above the header, for this many lines.
HEADER_LINES = 30

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    cells: Mapping[str, str]

    def fault(self, message: str) -> RetoldError:
        return fault(self.path, message, self.line)

    def filled(self, column: str) -> str:
        if not self.cells[column]:
            raise self.fault(f"The cell for {column} is empty.")
        return self.cells[column]


def fault(path: Path, message: str, line: int | None = None) -> RetoldError:
    return RetoldError("bad_table", f"{path}{f', line {line}' if line else ''}: {message}")


def read_lines(path: Path) -> list[str]:
    """With their line ends. Other separators, such as a form feed, belong to the text."""
    try:
        if path.stat().st_size > limits.MAX_BYTES:
            raise fault(path, f"It is larger than {limits.MAX_BYTES // 10**6} MB.")
        return _LINE.findall(decode(path.read_bytes()))
    except OSError as error:
        raise fault(path, f"{error.strerror}.") from error
    except UnreadableError as error:
        raise fault(path, "It is not text. Save it as CSV.") from error


def read_rows(path: Path, names: Mapping[str, str], layouts: Sequence[Collection[str]]) -> list[Row]:
    """The rows under the first line that has all the columns of a layout.

    names gives the column that a heading stands for, by the heading's letters and digits. Others are passed over.
    """
    lines = read_lines(path)
    csv.field_size_limit(limits.MAX_BYTES)  # a cell may hold a whole document
    for number, line in enumerate(lines[:HEADER_LINES], 1):
        for delimiter in "\t,;|":
            headings = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if any({*layout} <= {*_columns(headings, names)} for layout in layouts):
                return _rows(path, _split(path, lines, number - 1, delimiter), names)
    wanted = "; or ".join(", ".join(layout) for layout in layouts)
    raise fault(path, f"It needs to be a CSV or TSV file with a header that names the columns {wanted}.")


def _columns(headings: list[str], names: Mapping[str, str]) -> list[str | None]:
    return [names.get(re.sub(r"[\W_]", "", heading).casefold()) for heading in headings]


def _split(path: Path, lines: list[str], first: int, delimiter: str) -> list[tuple[int, list[str]]]:
    """Each record's line and cells. Corpora such as MSRP are parted by tabs, and their quotes are only text."""
    reader = csv.reader(lines[first:], delimiter=delimiter, strict=True, skipinitialspace=True)
    records, line = [], first + 1
    try:
        for cells in reader:
            records.append((line, cells))
            line = first + reader.line_num + 1
    except csv.Error:
        if delimiter != "\t":
            raise fault(path, "A quotation mark is not closed, or one inside a cell is not doubled.", line) from None
    else:
        if delimiter != "\t" or not any(
            "\t" in cell and re.search("[\r\n]", cell) for _, row in records for cell in row
        ):
            return records
    return [(number, text.split("\t")) for number, text in enumerate(lines[first:], first + 1)]


def _rows(path: Path, records: list[tuple[int, list[str]]], names: Mapping[str, str]) -> list[Row]:
    (line, headings), *body = records
    header = _columns(headings, names)
    if twice := [column for column in header if column and header.count(column) > 1]:
        raise fault(path, f"Two columns stand for {twice[0]}. Rename one.", line)
    width = max(place for place, heading in enumerate(headings, 1) if heading.strip())
    rows = []
    for line, record in body:
        cells = [cell.strip() for cell in record] + [""] * width
        if any(cells[width:]):
            raise fault(path, "It has more cells than the header. Put a text that holds the separator in quotes.", line)
        if any(cells) and record != headings:
            rows.append(Row(path, line, {column: cell for column, cell in zip(header, cells, strict=False) if column}))
    if not rows:
        raise fault(path, "It has no rows under its header.")
    return rows

"""Reads the table that tells `retold submit` who wrote each file, and when."""

import csv
import io
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from retold.documents.decoding import decode
from retold.errors import RetoldError
from retold.service.ids import ID_RULE, is_id

COLUMNS = ("file", "authors", "handed_in", "work")


@dataclass(frozen=True)
class Row:
    authors: tuple[str, ...] = ()
    handed_in: datetime | None = None
    work: str | None = None


def read_table(path: Path) -> dict[str, Row]:
    """The rows by file. Spreadsheets part cells with a comma, a semicolon or a tab."""
    text = decode(path.read_bytes()).lstrip("\ufeff")
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    rows: dict[str, Row] = {}
    try:
        header = [cell.strip().lower() for cell in next(lines, [])]
        if "file" not in header or not set(header) <= {*COLUMNS, ""}:
            raise ValueError(f"The columns are {', '.join(COLUMNS)}, and file is needed.")
        for line in lines:
            if any(cell.strip() for cell in line[len(header) :]):
                raise ValueError("It has more cells than the first line.")
            cells = dict.fromkeys(COLUMNS, "") | dict(zip(header, map(str.strip, line), strict=False))
            name = cells["file"].replace("\\", "/").removeprefix("./")
            if name in rows:
                raise ValueError(f"{name} has a row already.")
            if any(cells.values()):
                rows[name] = _row(cells)
    except (ValueError, csv.Error) as error:
        raise RetoldError("bad_table", f"{path}, line {max(1, lines.line_num)}: {error}") from None
    return rows


def _row(cells: dict[str, str]) -> Row:
    authors = sorted({author.strip() for author in re.split("[;,]", cells["authors"])} - {""})
    if not all(map(is_id, filter(None, [*authors, cells["work"]]))):
        raise ValueError(f"Authors and works are ids, not names. {ID_RULE}")
    try:
        handed_in = datetime.fromisoformat(cells["handed_in"]).astimezone() if cells["handed_in"] else None
    except (ValueError, OverflowError):
        raise ValueError("Write the date as 2024-05-31 or 2024-05-31T14:30+02:00.") from None
    return Row(tuple(authors), handed_in, cells["work"] or None)

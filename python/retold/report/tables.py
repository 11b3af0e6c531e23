"""Reports and overviews as CSV that a spreadsheet opens with a double click."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from retold.detection.finding import Kind
from retold.report.language import Language, in_utc
from retold.report.overview import Overview
from retold.report.report import Report
from retold.report.summary import Summary
from retold.report.view import View
from retold.report.wording import Wording

# Excel spills a cell of over 32,767 UTF-16 units into the next row, and a code point may take two.
LONGEST_CELL = 16_000

_DOCUMENT = ("document", "score", "level", *get_args(Kind), "words", "handed_in", "notices", "error")
_OVERVIEW = (*_DOCUMENT, "sources", "largest_source", "largest_source_share")
_MATCH = ("source", "kind", "excluded", "cited", "words", "start", "end", "source_start", "source_end", "id", "led_by")
_REPORT = ("document", "score", "level", *_MATCH, "text", "source_text", "notices", "error")
_FORMULA = tuple("=+-@＝＋－＠")

Row = Mapping[str, object]


def report_csv(report: Report, view: View, language: Language) -> bytes:
    document = _document_row(Summary.of(report), view, language)
    if view.audience == "author":
        return _write(_DOCUMENT, [document], language)
    rows = [
        document
        | {name: getattr(match, name) for name in _MATCH}
        | {"source": view.label(match.source), "text": report.text[match.start : match.end]}
        | {"source_text": match.source_text}
        for match in report.matches
    ]
    # A file with no match still gets a row, or a failure would look the same as a clean result.
    return _write(_REPORT, rows or [document | {"words": None}], language)


def overview_csv(overview: Overview, view: View, language: Language) -> bytes:
    rows = []
    for summary in overview.everyone:
        row = _document_row(summary, view, language)
        sources = summary.matched_sources
        if summary.scored:
            row["sources"] = len(sources)
        if sources:
            row |= {"largest_source": view.label(sources[0].source), "largest_source_share": sources[0].share}
        rows.append(row)
    return _write(_OVERVIEW, rows, language)


def _document_row(summary: Summary, view: View, language: Language) -> dict[str, object]:
    wording = Wording(language)
    row: dict[str, object] = {
        "document": view.label(summary.document),
        "words": summary.words if summary.checked else None,
        "handed_in": summary.handed_in and in_utc(summary.handed_in).isoformat(timespec="seconds"),
        "notices": " ".join(notice.code for notice in summary.notices),
        "error": None if summary.checked else wording.failure(summary.error),
    }
    if summary.scored:
        row |= {"score": float(summary.score), "level": summary.level}
        row.update(summary.split.items())
    return row


def _write(columns: Sequence[str], rows: Iterable[Row], language: Language) -> bytes:
    table = io.StringIO()
    # Where the comma is the decimal mark, Excel splits at semicolons.
    comma = language.decimal_mark == ","
    writer = csv.writer(table, delimiter=";" if comma else ",")
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column), comma) for column in columns] for row in rows)
    # Without the byte order mark, Excel reads UTF-8 as the system's legacy encoding.
    return table.getvalue().encode("utf-8-sig", "replace")


def _cell(value: object, decimal_comma: bool) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.4f}".replace(".", "," if decimal_comma else ".")
    if not isinstance(value, str):
        return value
    text = " ".join(value.replace("\0", " ").split())
    if len(text) > LONGEST_CELL:
        text = text[:LONGEST_CELL] + "…"
    return "'" + text if text.startswith(_FORMULA) else text

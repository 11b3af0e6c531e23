"""Prints reports, and writes their pages to a folder."""

import hashlib
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from retold.errors import RetoldError
from retold.report.report import Report
from retold.report.summary import Summary
from retold.report.view import View

_LEVEL_STYLES = {"low": "", "review": "yellow", "high": "bold red"}
_SHOWN_SOURCES = 3


def print_reports(reports: Sequence[Report], format: Literal["table", "json", "csv"]) -> None:
    if format == "table":
        _console().print(_class_table(reports))
        for report in reports:
            for remark in [report.error] if report.error else report.notices:
                _console().print(Text(f"{report.document}: {remark.message}"), soft_wrap=True)
    elif format == "csv":
        from retold.report.rendering import render_overview

        sys.stdout.buffer.write(render_overview(reports, "csv", View()))
    else:
        listed = ",\n".join(report.model_dump_json() for report in reports)
        sys.stdout.buffer.write(f'{{"reports": [\n{listed}\n]}}\n'.encode())


def print_matches(report: Report) -> None:
    table = Table("Match", "Document", "Source", box=box.SIMPLE_HEAD, show_lines=True, leading=1)
    for match in report.matches:
        about = f"{match.kind}\n{match.words} words" + (f"\nnot counted: {match.excluded}" if match.excluded else "")
        passages = map(_passage, [report.text[match.start : match.end], match.source_text])
        table.add_row(about, *passages, style="dim" if match.excluded else None)
    if report.matches:
        _console().print(table)


def prepare_folder(folder: Path) -> None:
    """Fails before the work, not after it."""
    _write(folder / "reports", None)


def write_pages(reports: Sequence[Report], folder: Path, language: str, advance: Callable[[int], None]) -> Path:
    """Gives the overview's path."""
    from retold.report.rendering import render_overview, render_report

    files = {report.document: _file_name(report.document) for report in reports}
    view = View(language=language, links=files)
    for report in reports:
        _write(folder / "reports" / files[report.document], render_report(report, "html", view))
        advance(1)
    view = View(language=language, links={name: f"reports/{file}" for name, file in files.items()})
    _write(folder / "overview.html", render_overview(reports, "html", view))
    return (folder / "overview.html").resolve()


def _console() -> Console:
    console = Console(highlight=False)
    return console if console.is_terminal else Console(highlight=False, width=160)


def _class_table(reports: Sequence[Report]) -> Table:
    table = Table(
        Column("Document", overflow="fold"),
        Column("Score", justify="right"),
        "Level",
        "Kind",
        Column("Sources", overflow="fold"),
        box=box.SIMPLE_HEAD,
    )
    for summary in sorted(map(Summary.of, reports), key=lambda each: (not each.scored, -each.score, each.document)):
        if not summary.scored or not summary.level:
            table.add_row(Text(summary.document), "", "failed" if summary.error else "too short")
            continue
        sources = [source.source for source in summary.matched_sources]
        if len(sources) > _SHOWN_SOURCES:
            sources[_SHOWN_SOURCES:] = [f"{len(sources) - _SHOWN_SOURCES} more"]
        level = Text(summary.level, _LEVEL_STYLES[summary.level])
        kinds = ", ".join(summary.kinds)
        table.add_row(Text(summary.document), f"{summary.score:.0%}", level, kinds, Text(", ".join(sources)))
    return table


def _passage(text: str) -> Text:
    """Control characters would be commands to the terminal."""
    return Text(re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text))


def _file_name(document: str) -> str:
    """Valid on any system, and distinct even where file names ignore case."""
    readable = re.sub(r"\W+", "-", document)[-50:].strip("-")
    return f"{readable}-{hashlib.sha256(document.encode()).hexdigest()[:8]}.html"


def _write(path: Path, content: bytes | None) -> None:
    try:
        if content is None:
            path.mkdir(parents=True, exist_ok=True)
        else:
            path.write_bytes(content)
    except OSError as error:
        raise RetoldError("unwritable", f"Cannot write to {path}: {error.strerror}.") from error

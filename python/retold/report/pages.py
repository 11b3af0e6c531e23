"""The report and the overview as HTML pages that load nothing from elsewhere."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from retold.report.language import Language
from retold.report.marking import Marking, Piece
from retold.report.overview import Overview
from retold.report.page_data import page_data
from retold.report.report import Report
from retold.report.summary import Summary
from retold.report.view import View
from retold.report.wording import Wording

TEMPLATES = Path(__file__).with_name("templates")
# The browser lays out a sheet only when it comes near the screen. Smaller ones start faster and scroll less evenly.
SHEET_CHARACTERS = 5000

_environment = Environment(
    loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def report_html(report: Report, view: View, language: Language) -> bytes:
    wording, marking = Wording(language), Marking(report)
    return _render(
        "report.html",
        view,
        wording,
        style=_read("page.css", "report.css"),
        script=_read("tally.js", "panel.js", "report.js") if report.matches else "",
        report=report,
        summary=Summary.of(report),
        numbers={source.source: number for number, source in enumerate(report.sources, 1)},
        sheets=_sheets(marking.paragraphs()),
        data=page_data(report, marking, view, wording) if report.matches else None,
    )


def overview_html(overview: Overview, view: View, language: Language) -> bytes:
    style = _read("page.css", "overview.css")
    return _render("overview.html", view, Wording(language), style=style, script="", overview=overview)


def _render(template: str, view: View, wording: Wording, *, style: str, script: str, **context: object) -> bytes:
    policy = ["default-src 'none'", "base-uri 'none'", "form-action 'none'", f"style-src {_hash(style)}"]
    if script:
        policy.append(f"script-src {_hash(script)}")
    if script and view.dismiss_url:
        address = urlsplit(view.dismiss_url)
        policy.append(f"connect-src {address.scheme}://{address.netloc}" if address.scheme else "connect-src 'self'")
    language = wording.language
    page = _environment.get_template(template).render(
        context,
        view=view,
        wording=wording,
        language=language,
        _=language.gettext,
        ngettext=language.ngettext,
        percent=language.percent,
        style=style,
        script=script,
        policy="; ".join(policy),
    )
    return page.encode("utf-8", "replace")


@cache
def _read(*names: str) -> str:
    return "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _sheets(paragraphs: Iterable[list[Piece]]) -> Iterator[list[list[Piece]]]:
    sheet, length = [], 0
    for paragraph in paragraphs:
        sheet.append(paragraph)
        length += sum(len(piece.text) for piece in paragraph)
        if length >= SHEET_CHARACTERS:
            yield sheet
            sheet, length = [], 0
    if sheet:
        yield sheet

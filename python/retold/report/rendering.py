"""A report or a class overview, in a format, for an audience."""

from collections.abc import Iterable

from retold.errors import RetoldError
from retold.report.audience import for_author, view_for_author
from retold.report.language import choose_language
from retold.report.overview import Overview
from retold.report.pages import overview_html, report_html
from retold.report.pdf import overview_pdf, report_pdf
from retold.report.report import Report
from retold.report.summary import Summary
from retold.report.tables import overview_csv, report_csv
from retold.report.view import Format, View


def render_report(report: Report, format: Format, view: View) -> bytes:
    if view.audience == "author":
        report, view = for_author(report), view_for_author(view, report.document)
    render = {"html": report_html, "csv": report_csv, "pdf": report_pdf}[format]
    return render(report, view, choose_language(view.language))


def render_overview(reports: Iterable[Report | Summary], format: Format, view: View) -> bytes:
    """Only each report's summary is kept, so a generator never has a whole class's text in memory."""
    if view.audience == "author":
        raise RetoldError("staff_only", "The class overview names other people, so only staff may see it.")
    render = {"html": overview_html, "csv": overview_csv, "pdf": overview_pdf}[format]
    return render(Overview(map(Summary.of, reports), view), view, choose_language(view.language))

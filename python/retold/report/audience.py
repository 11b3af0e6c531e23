"""What an author may see: their own text and its score."""

from retold.report.report import Report
from retold.report.view import View

# A list of what to keep, so that a field added later stays private until it is named here.
_FOR_AUTHOR = (
    "document",
    "text",
    "words",
    "score",
    "level",
    "kinds",
    "notices",
    "handed_in",
    "error",
    "model",
    "settings",
)


def for_author(report: Report) -> Report:
    """The report with no match, source or dismissal: even a match's place would tell what a classmate wrote."""
    return Report(**{name: getattr(report, name) for name in _FOR_AUTHOR})


def view_for_author(view: View, document: str) -> View:
    """The view with no other document's label, no link and no way to dismiss."""
    return View(audience="author", language=view.language, title=view.title, labels={document: view.label(document)})

"""The report and the overview as PDF. All text reaches Typst as JSON, so none of it is ever read as markup."""

import unicodedata
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from subprocess import CalledProcessError

import regex

from retold.detection.match import Match
from retold.errors import RetoldError
from retold.report.comparison import compare
from retold.report.language import Language
from retold.report.marking import Marking
from retold.report.overview import Overview
from retold.report.report import RecordedDismissal, Report
from retold.report.summary import Summary
from retold.report.typesetting import typeset
from retold.report.view import View
from retold.report.wording import Wording

TEMPLATES = Path(__file__).with_name("templates")
# How much of a dismissed passage is quoted to say which it was.
QUOTED_CHARACTERS = 120

_BLANKS = regex.compile(r"[\s\p{Cc}\p{Cs}]{2,}|[^\S \u00a0\u202f]|[\p{Cc}\p{Cs}]")

Content = dict[str, object]


def report_pdf(report: Report, view: View, language: Language) -> bytes:
    _, percent = language.gettext, language.percent
    wording, summary = Wording(language), Summary.of(report)
    sources = {source.source: (number, source) for number, source in enumerate(report.sources, 1)}
    counted = _under_leaders([match for match in report.matches if not match.excluded])
    excluded = [match for match in report.matches if match.excluded]
    numbers = {match.id: number for number, match in enumerate(counted + excluded, 1)}

    def mark(match: Match) -> Content:
        look = "excluded" if match.excluded else match.kind
        return {"source": sources[match.source][0], "look": look, "name": wording.tag(match)}

    def name(match: Match) -> str:
        return _("Match {number}", number=numbers[match.id])

    def describe(match: Match) -> Content:
        notes = [wording.kinds[match.kind], wording.words(match.words)]
        notes.append(wording.origin(sources[match.source][1], report.handed_in))
        remarks = [wording.reasons[match.excluded]] if match.excluded else []
        if match.cited:
            remarks.append(wording.cited)
        if match.led_by in numbers:
            remarks.append(_("Another source for the passage of match {number}.", number=numbers[match.led_by]))
        return mark(match) | {
            "title": name(match),
            "label": view.label(match.source),
            "about": " · ".join(notes),
            "remarks": " ".join(remarks),
            "rows": [[_directed(own), _directed(other)] for own, other in compare(report.text, match)],
        }

    failure = [] if summary.checked else [wording.failure(report.error)]
    facts = [
        (_("Collection"), view.title),
        (_("Document id"), report.document if view.label(report.document) != report.document else ""),
        (_("Handed in"), language.time(report.handed_in) if report.handed_in else ""),
        (_("Length"), wording.words(report.words) if summary.checked else ""),
    ]
    content: Content = {
        "kind": _("Similarity report"),
        "title": view.label(report.document),
        "finding": wording.finding(summary, view),
        "score": _score(summary, wording) if summary.scored else None,
        "warnings": failure + wording.warnings(summary),
        "methods": [wording.method(summary)] if summary.checked else [],
        "sources": [
            [number, view.label(s.source), wording.origin(s, report.handed_in), percent(s.share), percent(s.overlap)]
            for number, s in sources.values()
        ],
        "counted": [describe(match) for match in counted],
        "excluded": [describe(match) for match in excluded],
        "dismissals": [_dismissal(dismissal, report, view, language) for dismissal in report.dismissals],
        "paragraphs": [
            {
                "rtl": _right_to_left("".join(piece.text for piece in pieces)),
                "pieces": [
                    [text, match and mark(match), name(match) if match and tagged else None]
                    for text, _run, match, tagged in pieces
                ],
            }
            for pieces in Marking(report).paragraphs()
        ],
        "say": {
            "sources": _("Sources"),
            "source": _("Source"),
            "share": _("Share"),
            "overlap": _("In all"),
            "shares": wording.shares,
            "counted": _("Matches that count"),
            "excluded": _("Matches that do not count"),
            "own": _("This document"),
            "shared": wording.shared_words,
            "alone": wording.no_counterpart,
            "dismissals": _("Dismissals"),
            "dismissal": [_("Source"), _("Passage"), _("Dismissed by"), _("When")],
            "text": _("The document's text"),
        },
    }
    return _typeset("report.typ", content, facts, wording)


def overview_pdf(overview: Overview, view: View, language: Language) -> bytes:
    _, wording = language.gettext, Wording(language)
    groups, undrawn = overview.groups()
    content: Content = {
        "kind": _("Class overview"),
        "title": view.title or _("Class overview"),
        "finding": wording.class_finding(overview),
        "warnings": [wording.same_topic] if overview.uses_dlpdm else [],
        "methods": [wording.method(summary) for summary in overview.methods],
        "unscored": [[view.label(s.document), wording.why_unscored(s)] for s in overview.unscored],
        "documents": [
            _score(summary, wording)
            | {
                "label": view.label(summary.document),
                "notices": [wording.notice(notice) for notice in summary.notices],
                "source": view.label(summary.sources[0].source) if summary.matched_sources else "",
            }
            for summary in overview.scored
        ],
        "groups": [
            {
                "outside": group.outside,
                "members": [[view.label(m.document), wording.member(m, group.outside, view)] for m in group.members],
                "ties": [[tie.upper, tie.lower, tie.reach, tie.weight] for tie in group.ties],
            }
            for group in groups
        ],
        "say": {
            "unscored": wording.unscored(len(overview.unscored)),
            "documents": _("Documents by score"),
            "columns": [_("Document"), _("Score"), _("Level"), _("By kind"), _("Largest source")],
            "groups": _("Who shares text with whom"),
            "key": f"{wording.drawing_key} {wording.undrawn(undrawn) if undrawn else ''}",
        },
    }
    return _typeset("overview.typ", content, [(_("Documents"), language.number(len(overview.everyone)))], wording)


def _under_leaders(matches: list[Match]) -> list[Match]:
    places = {match.id: place for place, match in enumerate(matches)}
    return sorted(matches, key=lambda match: (places.get(match.led_by or "", places[match.id]), bool(match.led_by)))


def _score(summary: Summary, wording: Wording) -> Content:
    return {
        "percent": wording.language.percent(summary.score),
        "level": summary.level,
        "grade": wording.levels[summary.level or ""],
        "shares": list(summary.split.values()),
        "split": wording.split(summary),
    }


def _dismissal(dismissal: RecordedDismissal, report: Report, view: View, language: Language) -> list[str]:
    if dismissal.start is None:
        what = language.gettext("The whole source")
    else:
        passage = report.text[dismissal.start : dismissal.end]
        what = passage[:QUOTED_CHARACTERS] + ("…" if passage[QUOTED_CHARACTERS:] else "")
    return [view.label(dismissal.source), what, view.label(dismissal.by), language.time(dismissal.at)]


def _directed(parts: list[str]) -> Content:
    return {"rtl": _right_to_left("".join(parts)), "parts": parts}


def _right_to_left(text: str) -> bool:
    """By the first letter that has a direction, as a browser decides it."""
    return next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L") != "L"


def _typeset(template: str, content: Content, facts: list[tuple[str, str]], wording: Wording) -> bytes:
    language = wording.language
    _ = language.gettext
    made = _("{time}, by Retold {version}", time=language.time(datetime.now(UTC)), version=version("retold"))
    content = content | {
        "language": language.locale.language,
        "rtl": language.direction == "rtl",
        "facts": [fact for fact in [*facts, (_("PDF made"), made)] if fact[1]],
        "caveat": wording.caveat,
        "method": _("Method and settings"),
        "page": _("Page {number} of {total}", number="{number}", total="{total}"),
    }
    warning = _(
        "No installed font has some of this document's characters. Each is printed as its Unicode number in "
        "square brackets. Ask the administrator to install the Noto fonts."
    )
    try:
        return typeset(TEMPLATES / template, _printable(content), warning)
    except CalledProcessError as error:
        message = "The PDF could not be made, perhaps for lack of memory. The HTML page holds the same evidence."
        raise RetoldError("pdf_failed", message) from error


def _printable(value: object) -> object:
    if isinstance(value, str):
        return _BLANKS.sub(" ", value)
    if isinstance(value, dict):
        return {key: _printable(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_printable(inner) for inner in value]
    return value

"""What the report's script needs to show a match and to follow a dismissal."""

from retold.detection.match import Dismissal
from retold.report.comparison import compare
from retold.report.marking import Marking
from retold.report.report import Report
from retold.report.summary import Summary
from retold.report.view import View
from retold.report.wording import Wording


def page_data(report: Report, marking: Marking, view: View, wording: Wording) -> dict[str, object]:
    """The script never cuts text by an offset: those count code points, and JavaScript's strings do not."""
    _ = wording.language.gettext
    places = {source.source: place for place, source in enumerate(report.sources)}
    ranks = {match.id: rank for rank, match in enumerate(marking.ranked)}
    return {
        "words": report.words,
        "length": len(report.text),
        "littleText": Summary.of(report).little_text,
        "reviewFrom": report.settings.review_from,
        "highFrom": report.settings.high_from,
        "runWords": marking.run_words,
        "sources": [
            {"id": s.source, "label": view.label(s.source), "origin": wording.origin(s, report.handed_in)}
            for s in report.sources
        ],
        "matches": [
            match.model_dump(include={"id", "start", "end", "kind", "excluded", "cited"})
            | {
                "source": places[match.source],
                "rank": ranks[match.id],
                "runs": marking.runs(match),
                "words": wording.words(match.words),
                "rows": compare(report.text, match),
            }
            for match in report.matches
        ],
        "dismissals": [dismissal.model_dump(include=set(Dismissal.model_fields)) for dismissal in report.dismissals],
        "url": view.dismiss_url,
        "token": view.dismiss_token if view.dismiss_url else None,
        "say": {
            "kinds": wording.kinds,
            "levels": wording.levels,
            "exclusions": wording.exclusions,
            "reasons": wording.reasons,
            "percents": wording.language.percents,
            "findings": [wording.matched("{score}", count) for count in range(len(report.sources) + 1)],
            "cited": wording.cited_tag,
            "matches": _("Matches"),
            "tooLittle": wording.too_little,
            "noCounterpart": wording.no_counterpart,
            "position": _("Match {number} of {total}", number="{number}", total="{total}"),
            "dismissMatch": _("Dismiss this match"),
            "restoreMatch": _("Restore this match"),
            "restoreSource": _("Restore this source"),
            "dismiss": _("Dismiss"),
            "restore": _("Restore"),
            "saving": _("Saving…"),
            "saved": _("Saved."),
            "unsaved": _("Shown here only, not saved."),
            "failed": _("That could not be saved, so nothing has changed. Reload the page and try again."),
        },
    }

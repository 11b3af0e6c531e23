"""The phrases that the HTML, the PDF and the CSV share."""

from collections.abc import Sequence
from datetime import datetime

from retold.detection.match import Match
from retold.documents.document import Notice
from retold.report import causes
from retold.report.language import Language, in_utc
from retold.report.overview import Member, Overview
from retold.report.report import Failure, Source
from retold.report.summary import Summary
from retold.report.view import View


class Wording:
    def __init__(self, language: Language) -> None:
        self.language = language
        _ = language.gettext
        self.kinds = {"copied": _("Copied"), "reworded": _("Reworded"), "translated": _("Translated")}
        self.levels = {"low": _("Low"), "review": _("Review"), "high": _("High")}
        self.roles = {
            "submission": _("Another submission"),
            "source": _("Supplied for comparison"),
            "template": _("Template, given to everyone"),
        }
        self.exclusions = {
            "quoted": _("Quoted"),
            "bibliography": _("Bibliography"),
            "template": _("Template"),
            "common": _("Common phrase"),
            "boilerplate": _("Standard wording"),
            "not_prose": _("Not prose"),
            "short": _("Short"),
            "self": _("Own work"),
            "dismissed": _("Dismissed"),
        }
        self.reasons = {
            "quoted": _("Not counted: it is set as a quotation."),
            "bibliography": _("Not counted: it is in the bibliography."),
            "template": _("Not counted: everyone was given this text."),
            "common": _("Not counted: many in the class wrote the same."),
            "boilerplate": _("Not counted: it is standard wording, such as a licence or an acknowledgement."),
            "not_prose": _("Not counted: it is a table of numbers or a formula."),
            "short": _("Not counted: it is shorter than the shortest match that counts."),
            "self": _("Not counted: it is from the same author's other work."),
            "dismissed": _("Not counted: staff dismissed it."),
        }
        self.caveat = _("A match is evidence to read, not a verdict. Only a person can judge how it came about.")
        self.cited = _("A citation stands beside this passage.")
        self.cited_tag = _("cited")
        self.shared_words = _("Words that both sides share are in bold.")
        self.drawing_key = _("A thicker line stands for more shared text. It does not say who wrote it first.")
        self.shares = _("A word that several sources hold goes to the share of one. “In all” counts it for each.")
        self.no_counterpart = _("No counterpart")
        self.too_little = _("There is too little text to judge, so this document has no score.")
        self.same_topic = _(
            "These results come from the method dlpdm, which also flags honest text on the same topic. "
            "A high score alone does not show that anything was copied."
        )
        self._notices, self._failures = causes.notices(language), causes.failures(language)

    def notice(self, notice: Notice) -> str:
        return self._cause(notice, self._notices)

    def failure(self, failure: Failure | None) -> str:
        return (
            self._cause(failure, self._failures) if failure else self.language.gettext("It has not been checked yet.")
        )

    def _cause(self, cause: Notice | Failure, translations: dict[str, str]) -> str:
        """The message is the more exact, so English keeps it."""
        english = self.language.locale.language == "en"
        return cause.message if english else translations.get(cause.code, cause.message)

    def warnings(self, summary: Summary) -> list[str]:
        """What a reader must know before trusting the score."""
        method = [self.same_topic] if summary.checked and summary.settings.method == "dlpdm" else []
        # Without a score, the finding has already said that there is too little text.
        notices = (notice for notice in summary.notices if summary.scored or notice.code != "little_text")
        return method + [self.notice(notice) for notice in notices]

    def why_unscored(self, summary: Summary) -> str:
        return self.too_little if summary.checked else self.failure(summary.error)

    def finding(self, summary: Summary, view: View) -> str:
        """What was found, in one sentence."""
        _, score = self.language.gettext, self.language.percent(summary.score)
        if not summary.checked:
            return _("This file could not be checked, so it has no score.")
        if not summary.scored:
            return self.too_little
        if view.audience == "author" and summary.score:
            return _("{score} of this document matches passages in other documents.", score=score)
        return self.matched(score, len(summary.matched_sources))

    def matched(self, score: str, sources: int) -> str:
        if not sources:
            return self.language.gettext("Nothing in this document counts as a match.")
        return self.language.ngettext(
            "{score} of this document matches passages in {count} source.",
            "{score} of this document matches passages in {count} sources.",
            sources,
            score=score,
        )

    def class_finding(self, overview: Overview) -> str:
        flagged = overview.levels["review"] + overview.levels["high"]
        if not overview.scored:
            return self.language.gettext("No document has a score.")
        if not flagged:
            return self.language.gettext("Every document that has a score is at the level Low.")
        return self.language.ngettext(
            "{count} document of {total} has enough matching text to be worth a look.",
            "{count} documents of {total} have enough matching text to be worth a look.",
            flagged,
            total=self.language.number(len(overview.everyone)),
        )

    def unscored(self, count: int) -> str:
        return self.language.ngettext("{count} document has no score", "{count} documents have no score", count)

    def undrawn(self, count: int) -> str:
        return self.language.ngettext(
            "{count} weaker link is not drawn. Each report lists all its sources.",
            "{count} weaker links are not drawn. Each report lists all its sources.",
            count,
        )

    def member(self, member: Member, outside: bool, view: View) -> str:
        """What a line of a drawing says of its document."""
        _, share = self.language.gettext, self.language.percent(member.share)
        if member.partner is None:
            return _("From outside this class") if outside else ""
        if outside:
            return _("{share} matches this source", share=share)
        # The isolates keep a name in another script from reordering the sentence around it.
        name = f"\u2068{view.label(member.partner)}\u2069"
        return _("{share} matches {name}", share=share, name=name)

    def words(self, count: int) -> str:
        return self.language.ngettext("{count} word", "{count} words", count)

    def facts(self, summary: Summary) -> list[str]:
        facts = [self.words(summary.words)] if summary.checked else []
        if summary.handed_in:
            facts.append(self.language.gettext("Handed in {time}", time=self.language.time(summary.handed_in)))
        return facts

    def tag(self, match: Match) -> str:
        if match.excluded:
            return self.exclusions[match.excluded]
        return self.kinds[match.kind] + (f" · {self.cited_tag}" if match.cited else "")

    def split(self, summary: Summary) -> str:
        percent = self.language.percent
        return " · ".join(f"{self.kinds[kind]}\u00a0{percent(share)}" for kind, share in summary.split.items() if share)

    def origin(self, source: Source, handed_in: datetime | None) -> str:
        """What a source is, and which of the two was handed in first."""
        _ = self.language.gettext
        if source.role != "submission" or source.handed_in is None:
            return self.roles[source.role]
        time = self.language.time(source.handed_in)
        if handed_in is None:
            return _("Handed in {time}", time=time)
        if in_utc(source.handed_in) < in_utc(handed_in):
            return _("Handed in before this document, on {time}", time=time)
        if in_utc(source.handed_in) > in_utc(handed_in):
            return _("Handed in after this document, on {time}", time=time)
        return _("Handed in at the same time as this document")

    def method(self, summary: Summary) -> Sequence[tuple[str, str]]:
        """The method, the model and the settings that shaped the result."""
        _, settings = self.language.gettext, summary.settings
        number, percent = self.language.number, self.language.percent
        rows = [(_("Method"), str(settings.method)), (_("Model"), summary.model)]
        if settings.method == "dlpdm":
            rows.append((_("Document threshold"), number(settings.document_threshold)))
            rows.append((_("Sentence threshold"), number(settings.sentence_threshold)))
        else:
            steps = {"cautious": _("Cautious"), "balanced": _("Balanced"), "keen": _("Keen")}
            rows.append((_("Sensitivity"), steps[settings.sensitivity]))
            rows.append((_("Shortest match"), self.words(settings.shortest_match)))
        counted = {True: _("Counted"), False: _("Not counted")}
        pools = {"collection": _("The collection"), "archive": _("The collection and any archive")}
        levels = _(
            "Review from {review}, High from {high}",
            review=percent(settings.review_from),
            high=percent(settings.high_from),
        )
        rows += [
            (_("Levels"), levels),
            (_("Quotations"), counted[settings.count_quotations]),
            (_("Bibliography"), counted[settings.count_bibliography]),
            (_("Own work"), counted[settings.count_self_reuse]),
            (_("Compared with"), pools[settings.compare_with]),
        ]
        return [(name, value) for name, value in rows if value]

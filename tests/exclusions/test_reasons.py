"""Each exclusion spares an honest writer."""

from datetime import UTC, datetime

import pytest
from pydantic import ValidationError

from retold.detection.match import Dismissal
from retold.report.report import RecordedDismissal
from tests.exclusions.scene import copies, counted, entry, reasons, report, retelling
from tests.exclusions.texts import (
    BEES,
    ESSAY,
    ICE,
    LINE,
    MORE,
    OWN,
    PROMPT,
    REFERENCES,
    REVIEW,
    SALT,
    SALT_LINE,
    TABLE,
    THANKS,
)


def dismissal(source, **stretch):
    return RecordedDismissal(source=source, by="t1", at=datetime(2026, 5, 1, tzinfo=UTC), **stretch)


@pytest.mark.parametrize(
    ("shared", "reason"),
    [
        (f"“{LINE}”", "quoted"),
        (f"References\n{REFERENCES}", "bibliography"),
        (THANKS, "boilerplate"),
        (TABLE, "not_prose"),
        ("It is much too early to say for certain.", "short"),
        ("As is well known (Halloran, 2011; Mbeki and Sato, 2016; Voss et al., 2019).", "short"),
    ],
)
def test_an_excluded_match_is_shown_with_its_reason(shared, reason):
    result = report(f"{OWN}\n\n{shared}", f"{SALT}\n\n{shared}")
    assert (reasons(result), result.score, result.level) == ([reason], 0, "low")


@pytest.mark.parametrize(
    ("shared", "setting"),
    [
        (f"“{LINE}”", {"count_quotations": True}),
        (f"References\n{REFERENCES}", {"count_bibliography": True}),
        ("It is much too early to say for certain.", {"shortest_match": 8}),
    ],
)
def test_a_setting_makes_it_count(shared, setting):
    assert reasons(report(f"{OWN}\n\n{shared}", f"{SALT}\n\n{shared}", **setting)) == [None]


def test_a_review_that_quotes_and_cites_scores_nothing():
    result = report(REVIEW, f"{ESSAY}\n\n{REFERENCES}")
    assert (reasons(result), result.score) == (["quoted", "quoted", "quoted", "bibliography"], 0)


def test_a_template_excuses_its_words_against_every_source():
    result = report(f"{PROMPT} {BEES}", entry("task", PROMPT, role="template"), entry("mate", f"{PROMPT} {BEES}"))
    assert reasons(result) == ["template", "template", None]
    assert counted(result) == [BEES[:-1]]


def test_a_weak_likeness_to_the_template_excuses_too():
    echo = "It is often claimed that being curious counts for more than effort when you study a new thing."
    ours, mate, task = entry("a", f"{echo} {OWN}"), entry("b", echo), entry("task", PROMPT, role="template")
    findings = [*copies(ours, mate), retelling(ours, task, (echo, PROMPT), strength=0.6)]
    assert reasons(report(ours, mate, task, findings=findings)) == ["template"]


def test_a_prompt_that_the_class_repeats_is_common():
    mates = [entry(f"m{n}", f"{PROMPT} {SALT}") for n in range(4)]
    assert set(reasons(report(f"{PROMPT} {OWN}", *mates, class_size=40))) == {"common"}


def test_ten_classmates_are_enough_in_a_class_of_any_size():
    mates = [entry(f"m{n}", PROMPT) for n in range(10)]
    assert report(f"{PROMPT} {OWN}", *mates, class_size=900).score == 0


@pytest.mark.parametrize("fields", [{"work": "one"}, {"authors": frozenset("a")}, {"role": "source"}])
def test_drafts_ones_own_work_and_sources_make_nothing_common(fields):
    others = [entry(f"m{n}", PROMPT, **fields) for n in range(6)]
    ours = entry("ours", f"{PROMPT} {OWN}", authors=frozenset("a"))
    assert set(reasons(report(ours, *others, class_size=10, count_self_reuse=True))) == {None}


def test_the_authors_other_work_counts_only_if_asked():
    ours, earlier = entry("new", BEES, authors=frozenset("ab")), entry("old", BEES, authors=frozenset("b"))
    assert reasons(report(ours, earlier)) == ["self"]
    assert report(ours, earlier, count_self_reuse=True).score == 1


def test_dismissing_a_stretch_leaves_the_sources_other_matches():
    text = f"{BEES} {OWN} {ICE}"
    assert reasons(report(text, ESSAY, dismissals=[dismissal("s0", start=9, end=len(BEES))])) == ["dismissed", None]
    assert reasons(report(text, ESSAY, dismissals=[dismissal("s0")])) == ["dismissed", "dismissed"]


def test_a_dismissal_does_not_cover_a_match_that_has_grown_far_past_it():
    assert report(ESSAY, ESSAY, dismissals=[dismissal("s0", start=0, end=100)]).score == 1


def test_the_next_source_leads_when_the_first_is_dismissed():
    result = report(BEES, BEES, entry("mate", BEES), dismissals=[dismissal("s0")])
    assert [(source.source, source.share) for source in result.sources] == [("mate", 1), ("s0", 0)]
    assert not any(match.led_by for match in result.matches)


@pytest.mark.parametrize("stretch", [{"start": 4}, {"end": 4}, {"start": 4, "end": 4}])
def test_half_a_stretch_cannot_be_dismissed(stretch):
    with pytest.raises(ValidationError, match="both start and end"):
        Dismissal(source="s", **stretch)


def test_a_copy_is_cut_at_a_quotation_with_exact_offsets_on_both_sides():
    result = report(f"{OWN} {SALT.replace(SALT_LINE, f'“{SALT_LINE}”')}", ESSAY)
    assert reasons(result) == [None, "quoted", None]
    assert all(result.text[match.start : match.end] == match.source_text for match in result.matches)


def test_the_parts_of_a_rewording_follow_its_sentences_into_the_source():
    ours, theirs = entry("a", f"{OWN} She adds, “{LINE}” {MORE}"), entry("b", f"{BEES} {SALT}")
    finding = retelling(ours, theirs, (OWN, SALT), (f"She adds, “{LINE}”", LINE))
    first, second = report(ours, theirs, findings=[finding]).matches
    assert (first.excluded, second.excluded) == (None, "quoted")
    assert (first.source_text, second.source_text) == (SALT, LINE)


def test_the_lead_in_to_a_quotation_does_not_count():
    sentence = f"In a long and rather charming book about the habits of her own hives, one keeper says, “{LINE}”"
    ours, theirs = entry("a", f"{OWN} {sentence}"), entry("b", BEES)
    assert report(ours, theirs, findings=[retelling(ours, theirs, (sentence, LINE))]).score == 0


def test_a_translated_quotation_is_a_quotation():
    quotation = "«Ninguna abeja compara dos lugares, pero el enjambre casi siempre se instala en el mejor de todos»"
    ours, theirs = entry("a", f"{OWN} Halloran escribe: {quotation}."), entry("b", BEES)
    finding = retelling(ours, theirs, (quotation, LINE), kind="translated")
    assert reasons(report(ours, theirs, findings=[finding])) == ["quoted"]


def test_naming_a_book_takes_nothing_from_a_sources_bibliography():
    sentence = "Mbeki and Sato wrote a history of salt, the taxed mineral, for the Harbour Press."
    ours, theirs = entry("a", f"{OWN} {sentence}"), entry("b", f"{BEES}\n\n{REFERENCES}")
    finding = retelling(ours, theirs, (sentence, REFERENCES.splitlines()[1]))
    assert reasons(report(ours, theirs, findings=[finding])) == ["bibliography"]


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        (f"{OWN[:-1]} (Halloran, 2011).", True),
        (f"Halloran (2011) has looked into it. {OWN}", True),
        (f"{OWN} [4]", True),
        (f"{MORE} That is all (Voss, 2019).\n\n{OWN}", False),
        (f"{OWN} {MORE[:-1]} (Voss, 2019).", False),
    ],
)
def test_a_citation_beside_a_rewording_is_noted_and_it_still_counts(text, cited):
    ours, theirs = entry("a", text), entry("b", BEES)
    [match] = report(ours, theirs, findings=[retelling(ours, theirs, (OWN[:-1], BEES))]).matches
    assert (match.cited, match.excluded) == (cited, None)


def test_sensitivity_decides_on_a_weak_finding():
    ours, theirs = entry("a", OWN), entry("b", BEES)
    findings = [retelling(ours, theirs, (OWN, BEES), strength=1)]
    scores = [report(ours, theirs, findings=findings, sensitivity=step).score for step in ("cautious", "balanced")]
    assert scores == [0, 1]


def test_dlpdm_excuses_templates_but_not_quotations_or_short_sentences():
    ours = entry("a", f"{PROMPT} She says “{LINE}” Bees vote. {OWN}")
    theirs, task = entry("b", f"{PROMPT} {LINE} Bees vote."), entry("task", PROMPT, role="template")
    findings = [retelling(ours, theirs, (each, each), strength=0.7) for each in (PROMPT, LINE, "Bees vote.")]
    findings.append(retelling(ours, task, (PROMPT, PROMPT), strength=0.7))
    assert reasons(report(ours, theirs, task, findings=findings, method="dlpdm")) == ["template"] * 2 + [None] * 2

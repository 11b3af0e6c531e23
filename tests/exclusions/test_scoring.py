"""The best source leads, and each word counts once."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retold.detection.finding import Finding
from tests.exclusions.scene import copies, entry, report, retelling
from tests.exclusions.texts import BEES, ESSAY, ICE, LINE, OWN, REVIEW, SALT, TABLE, THANKS


def leaders(result):
    return [match.source for match in result.matches if not match.led_by]


def test_a_source_leads_and_a_classmate_is_listed_under_it():
    result = report(BEES, entry("mate", BEES), BEES)
    mate, source = result.matches
    assert (mate.led_by, mate.excluded, source.led_by) == (source.id, None, None)
    assert [(each.source, each.share, each.overlap) for each in result.sources] == [("s1", 1, 1), ("mate", 0, 1)]
    assert (result.score, result.kinds) == (1, {"copied": 1})


def test_the_earliest_hand_in_leads():
    ours, *mates = (
        entry(name, BEES, handed_in=datetime(2026, 5, day, tzinfo=UTC))
        for name, day in {"essay": 5, "a": 9, "b": 4, "c": 2}.items()
    )
    assert leaders(report(ours, *mates)) == ["c"]


def test_a_much_longer_match_leads_even_over_a_source():
    assert leaders(report(BEES, LINE, entry("mate", BEES))) == ["mate"]


def test_a_copy_leads_over_a_rewording():
    ours, a, b = entry("essay", BEES), entry("a", SALT), entry("b", BEES)
    assert leaders(report(ours, a, b, findings=[retelling(ours, a, (BEES, SALT)), *copies(ours, b)])) == ["b"]


def test_matches_that_only_overlap_both_lead():
    result = report(ESSAY, f"{BEES} {SALT}", f"{SALT} {ICE}")
    assert (leaders(result), result.score) == (["s0", "s1"], 1)


def test_an_empty_document_scores_nothing():
    assert report("", BEES).score == 0


OURS = entry("essay", f"{OWN} {TABLE} {THANKS}\n\n{REVIEW}")
OTHERS = [entry(f"m{n}", REVIEW) for n in range(4)] + [entry(role, ESSAY, role=role) for role in ("source", "template")]


@st.composite
def findings(draw):
    def edges(of, count):
        return sorted(draw(st.sets(st.integers(0, len(of.document.text)), min_size=count, max_size=count)))

    found = []
    for other in draw(st.lists(st.sampled_from(OTHERS), unique=True)):
        (start, end), (source_start, source_end) = edges(OURS, 2), edges(other, 2)
        place = {"start": start, "end": end, "source_start": source_start, "source_end": source_end}
        kind, links = draw(st.sampled_from(["copied", "reworded"])), draw(st.sampled_from([[], [place]]))
        found.append(Finding(**place, source=other.id, kind=kind, strength=2, sentences=links))
    return found


@settings(max_examples=100)
@given(findings())
def test_any_findings_give_a_consistent_report_in_any_order(found):
    result = report(OURS, *OTHERS, findings=found, class_size=5)
    assert result == report(OURS, *reversed(OTHERS), findings=found[::-1], class_size=5)

    def words(spans):
        return [start for span in spans for start, _ in OURS.document.words if span.start <= start < span.end]

    counted = {match.id: match for match in result.matches if not match.excluded}
    assert result.score == len(set(words(counted.values()))) / result.words
    assert sum(result.kinds.values()) == pytest.approx(result.score)
    assert sum(source.share for source in result.sources) == pytest.approx(result.score)
    assert all(not counted[match.led_by].led_by for match in result.matches if match.led_by)
    for finding in found:
        parts = [match for match in result.matches if match.source == finding.source]
        assert words(parts) == words([finding])
        assert all(finding.source_start <= part.source_start < part.source_end for part in parts)

"""No exclusion is a way out."""

import pytest

from retold.detection.entry import Entry
from retold.documents.document import Document
from tests.exclusions.disguises import DISGUISES
from tests.exclusions.scene import copies, counted, entry, reasons, report, retelling
from tests.exclusions.texts import BEES, ESSAY, ICE, LINE, MORE, OWN, SALT, SALT_LINE, TABLE


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_disguised_essay_still_counts(disguise):
    result = report(DISGUISES[disguise], ESSAY)
    assert result.level == "high"
    assert set(reasons(result)) == {None}


def test_marks_around_copied_paragraphs_in_an_essay_of_ones_own_excuse_nothing():
    assert set(reasons(report(f'{OWN}\n\n"{BEES}"\n\n{MORE}\n\n"{ICE}"', ESSAY))) == {None}


def test_a_file_that_is_styled_as_one_block_quote_still_counts():
    ours = Entry("a", Document(text=LINE, block_quotes=[(0, len(LINE))]))
    assert report(ours, BEES).score == 1


@pytest.mark.parametrize("class_size", [6, 8, 40])
@pytest.mark.parametrize("shared", [ESSAY, BEES], ids=["essay", "paragraph"])
def test_what_six_students_hand_in_still_counts(shared, class_size):
    mates = [entry(f"m{n}", shared) for n in range(5)]
    result = report(f"{OWN}\n\n{shared}\n\n{MORE}", *mates, class_size=class_size)
    assert (set(reasons(result)), result.level) == ({None}, "high")


def test_a_shared_essay_is_not_common_for_being_broken_into_phrases():
    mates = [entry(f"m{n}", ESSAY) for n in range(5)]
    assert report(ESSAY.replace(".", ", you know."), *mates, class_size=6).score > 0.8


def test_a_paragraph_that_many_took_from_a_source_counts_against_it():
    paragraph = BEES.removesuffix(LINE)
    mates = [entry(f"m{n}", paragraph) for n in range(7)]
    result = report(f"{OWN} {paragraph} {MORE}", BEES, *mates, class_size=8)
    assert [match.source for match in result.matches if not match.excluded] == ["s0"]


@pytest.mark.parametrize("aside", [f"One says, “{LINE}”", TABLE, "All rights reserved by the Salt Board of Aldermoor."])
def test_what_is_copied_along_with_a_passage_does_not_break_it(aside):
    passage = f"{SALT} {aside} {ICE}"
    assert counted(report(f"{OWN} {passage}", f"{MORE} {passage}")) == [passage[:-1]]


def test_a_few_words_in_marks_do_not_break_a_copy():
    assert reasons(report(SALT.replace("great enthusiasm", "“great enthusiasm”"), SALT)) == [None]


def test_a_retelling_slipped_into_a_quotation_from_someone_else_counts():
    ours, theirs = entry("a", f"{OWN} My aunt says: “{LINE} {MORE} {SALT_LINE}” {ICE}"), entry("b", SALT)
    assert reasons(report(ours, theirs, findings=[retelling(ours, theirs, (MORE, SALT))])) == [None]


def test_copying_a_classmates_retelling_of_the_set_text_counts():
    ours, mate, task = entry("a", SALT), entry("b", SALT), entry("task", BEES, role="template")
    findings = [*copies(ours, mate), retelling(ours, task, (SALT, BEES))]
    assert report(ours, mate, task, findings=findings).score == 1


def test_having_handed_it_in_before_does_not_excuse_a_copy():
    ours, earlier = entry("new", BEES, authors=frozenset("a")), entry("old", BEES, authors=frozenset("a"))
    assert report(ours, earlier, BEES).score == 1


def test_a_citation_copied_from_the_source_does_not_credit_it():
    passage = BEES.replace("new home", "new home (Halloran, 2011)")
    [match] = report(passage, passage).matches
    assert not match.cited

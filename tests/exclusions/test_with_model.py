"""The main exclusions, and the main ways around them, from files to reports on the real model."""

import pytest

import retold
from tests.exclusions.disguises import DISGUISES
from tests.exclusions.scene import reasons
from tests.exclusions.texts import BEES, ESSAY, ICE, MORE, OWN, PROMPT, REFERENCES, REVIEW, SALT, TABLE, THANKS


def check(folder, essays, template=None):
    for number, text in enumerate(essays):
        (folder / f"essay{number}.txt").write_text(text, encoding="utf-8")
    paths, templates = sorted(folder.iterdir()), []
    if template:
        templates = [folder / "task.txt"]
        templates[0].write_text(template, encoding="utf-8")
    return retold.check(paths, templates=templates)


def test_a_review_that_quotes_and_cites_stays_low():
    report = retold.compare(REVIEW, f"{ESSAY}\n\nReferences\n\n{REFERENCES}")
    assert report.level == "low"
    assert {"quoted", "bibliography"} <= set(reasons(report))


@pytest.mark.parametrize(("shared", "reason"), [(THANKS, "boilerplate"), (TABLE, "not_prose")])
def test_thanks_and_tables_are_shown_and_not_counted(shared, reason):
    report = retold.compare(f"{OWN}\n\n{shared}", f"{SALT}\n\n{shared}")
    assert (report.score, reason in reasons(report)) == (0, True)


def test_a_prompt_given_as_a_template_does_not_count(tmp_path):
    for report in check(tmp_path, [f"{PROMPT}\n\n{own}" for own in (BEES, SALT)], template=PROMPT):
        assert (report.score, set(reasons(report))) == (0, {"template"})


def test_a_prompt_that_the_class_repeats_does_not_count(tmp_path):
    for report in check(tmp_path, [f"{PROMPT}\n\n{own}" for own in (BEES, SALT, ICE, OWN, MORE)]):
        assert (report.score, set(reasons(report))) == (0, {"common"})


@pytest.mark.parametrize(
    "disguise",
    ["marks around the whole", "marks around each sentence", "a References heading", "an Acknowledgements heading"],
)
def test_a_disguised_essay_is_caught(disguise):
    assert retold.compare(DISGUISES[disguise], ESSAY).score > 0.9


def test_one_essay_from_all_six_students_is_caught(tmp_path):
    reports = check(tmp_path, [f"Student {name}\n\n{BEES}" for name in "ABCDEF"])
    assert [report.level for report in reports] == ["high"] * 6

"""The catalogues, and the choice among them."""

from string import Formatter
from typing import get_args

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from retold.detection.entry import Role
from retold.detection.finding import Kind
from retold.detection.match import Exclusion
from retold.documents.document import NoticeCode
from retold.report import causes
from retold.report.language import LOCALES, choose_language
from retold.report.rendering import render_report
from retold.report.report import Failure
from retold.report.view import View
from retold.report.wording import Wording
from tests.report.examples import day, essay, failed, pdf_text


def messages(path):
    with path.open("rb") as file:
        return {message.id: message for message in read_po(file) if message.id}


def forms(message):
    return [message] if isinstance(message, str) else message


def fields(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


def test_the_template_holds_exactly_the_messages_in_the_code():
    with (LOCALES / "babel.cfg").open() as file:
        methods, options = parse_mapping_cfg(file)
    assert {found[2] for found in extract_from_dir(LOCALES.parent, methods, options)} == set(
        messages(LOCALES / "retold.pot")
    )


@pytest.mark.parametrize("path", sorted(LOCALES.glob("*.po")), ids=lambda path: path.name)
def test_a_catalogue_translates_every_message_and_keeps_its_fields(path):
    catalogue = messages(path)
    assert catalogue.keys() == messages(LOCALES / "retold.pot").keys()
    for original, message in catalogue.items():
        assert not message.fuzzy
        for form in forms(message.string):
            assert form
            # Some languages spell out "one" or "two".
            assert fields(form) | {"count"} == fields(forms(original)[0]) | {"count"}


def test_every_kind_role_exclusion_and_notice_has_its_words():
    wording = Wording(choose_language("en"))
    assert set(wording.kinds) == set(get_args(Kind))
    assert set(wording.roles) == set(get_args(Role))
    assert set(wording.exclusions) == set(wording.reasons) == set(get_args(Exclusion))
    assert set(causes.notices(wording.language)) == set(get_args(NoticeCode))


@pytest.mark.parametrize(
    ("code", "tag"),
    [("de", "de"), ("DE-at", "de-AT"), ("de_du", "de"), ("en-GB", "en-GB"), ("ar", "en"), ("", "en"), ("../de", "en")],
)
def test_the_closest_language_is_chosen_and_english_is_the_last_resort(code, tag):
    assert choose_language(code).tag == tag


def test_numbers_dates_and_plurals_follow_the_language():
    german = choose_language("de")
    assert [Wording(german).words(count) for count in (1, 1200)] == ["1 Wort", "1.200 Wörter"]
    assert german.time(day(5)) == "05.03.2026, 09:30\xa0UTC"
    assert [german.percent(share) for share in (0, 0.001, 0.235)] == ["0\xa0%", "<1\xa0%", "24\xa0%"]


def test_a_failure_is_translated_by_its_code_and_an_unknown_one_keeps_its_message():
    wording = Wording(choose_language("de"))
    assert "Passwort" in wording.failure(failed().error)
    assert wording.failure(Failure(code="unheard_of", message="Something else.")) == "Something else."


def test_the_page_and_the_pdf_are_in_the_language_asked_for():
    assert "Passagen aus 4 Quellen" in render_report(essay(), "html", View(language="de")).decode()
    assert "Seite 1 von" in pdf_text(render_report(essay(), "pdf", View(language="de")))

"""The method ensemble, with a tiny one that accepts light rewording and rejects free rewording."""

import json

import pytest

import retold
from retold import Client, RetoldError, Settings
from retold.client import ServiceError
from retold.ensemble.trained import Ensemble
from tests.commands.test_check import run
from tests.detection.writing import GERMAN, LIGHTHOUSE, REWORDED, SOURCE, essay
from tests.evaluation.tiny import train_tiny
from tests.service.running import Service, eventually

ENSEMBLE = Settings(method="ensemble")
# Model-written. No eight words in a row are the source's.
LIGHT = (
    "The keeper went up the tower every four hours to crank the clockwork that turned the big lens. "
    "Between those visits he trimmed the wicks, shined the brass and noted the weather in a logbook."
)
FREE = REWORDED[REWORDED.index("A vessel") :]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return train_tiny(tmp_path_factory.mktemp("ensemble") / "tiny.json")


def passages(report):
    return [(match.kind, report.text[match.start : match.end]) for match in report.matches]


def test_it_keeps_only_the_sentences_that_it_calls_paraphrases(trained):
    text = essay(f"{LIGHT} {FREE}")
    assert passages(retold.compare(text, SOURCE)) == [("reworded", f"{LIGHT} {FREE}")]
    report = retold.compare(text, SOURCE, ENSEMBLE, ensemble=trained)
    assert (passages(report), report.notices) == ([("reworded", LIGHT)], [])
    assert report.matches[0].source_text == LIGHTHOUSE[: LIGHTHOUSE.index(" Supplies")]


def test_it_has_no_say_over_a_copy(trained, monkeypatch):
    monkeypatch.setattr(Ensemble, "judge", lambda self, pairs, encoder: [False] * len(pairs))
    copy = LIGHTHOUSE[: LIGHTHOUSE.index(" Supplies")]
    report = retold.compare(essay(f"{copy} {FREE}"), SOURCE, ENSEMBLE, ensemble=trained, cache=False)
    assert [text for _, text in passages(report)] == [copy]


def test_on_another_language_it_says_so_and_leaves_the_matches(trained):
    report = retold.compare(GERMAN, SOURCE, ENSEMBLE, ensemble=trained)
    assert passages(report) == [("translated", GERMAN)]
    assert [notice.code for notice in report.notices] == ["not_english"]


def test_a_template_excuses_what_the_ensemble_would_not_flag(trained, tmp_path):
    for name, text in {"essay": essay(REWORDED), "prompt": LIGHTHOUSE}.items():
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    (report,) = retold.check(tmp_path / "essay.txt", (), tmp_path / "prompt.txt", ENSEMBLE, ensemble=trained)
    assert [match.excluded for match in report.matches] == ["template"]


def test_a_missing_or_damaged_file_is_named(tmp_path):
    with pytest.raises(RetoldError, match="no trained ensemble"):
        retold.compare(LIGHT, SOURCE, ENSEMBLE)
    (tmp_path / "bad.json").write_text("{}")
    with pytest.raises(RetoldError, match=r"bad\.json is damaged"):
        retold.compare(LIGHT, SOURCE, ENSEMBLE, ensemble=tmp_path / "bad.json")


def test_the_command_line_and_the_service_give_the_same_score(trained, tmp_path):
    text = essay(f"{LIGHT} {FREE}")
    (tmp_path / "essay.txt").write_text(text, encoding="utf-8")
    (tmp_path / "source.txt").write_text(SOURCE, encoding="utf-8")
    arguments = "compare", tmp_path / "essay.txt", tmp_path / "source.txt", "--ensemble", trained, "--format", "json"
    assert "only with --method ensemble" in run(*arguments).stderr
    (report,) = json.loads(run(*arguments, "--method", "ensemble").stdout)["reports"]
    assert report["score"] == len(LIGHT.split()) / report["words"]
    with Service(tmp_path / "data", RETOLD_ENSEMBLE=str(trained)) as service:
        client = service.client()
        assert "ensemble" in client.info().methods
        client.put_collection("class", ENSEMBLE)
        client.put_document("source", "class", SOURCE, role="source")
        client.put_document("essay", "class", text)
        client.wait("class")
        assert client.report("essay").score == report["score"]
        key = service.key(client.info().tenant)
    with Service(tmp_path / "data") as service, Client(service.url, key) as client:
        assert "ensemble" not in client.info().methods
        with pytest.raises(ServiceError, match="no trained ensemble"):
            client.put_collection("other", ENSEMBLE)
        client.put_document("later", "class", FREE)
        assert eventually(lambda: client.document("later").error).code == "no_ensemble"

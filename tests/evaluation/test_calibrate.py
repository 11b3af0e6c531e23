"""retold calibrate."""

import csv
import json

import numpy as np
import pytest

import retold as library
from retold.errors import RetoldError
from retold.evaluation.calibration import from_honest, from_sentences, lowest_level
from retold.report.report import Report
from retold.settings import Settings
from tests.detection.writing import REWORDED, SAME_TOPIC, SOURCE, essay
from tests.evaluation.tiny import PAIRS

SENTENCES = list(dict.fromkeys(text for line in PAIRS.read_text().splitlines()[1:] for text in line.split("\t")[1:]))


def settings_of(done):
    return Settings.model_validate_json(done.stdout)


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """Four works, of which two share a sentence of 14 words, and a file that cannot be read."""
    folder = tmp_path_factory.mktemp("honest")
    unrelated = SENTENCES[2::3]
    for number in range(4):
        (folder / f"{number}.txt").write_text(" ".join([*unrelated[number::4], SENTENCES[3 * (number // 2 * number)]]))
    (folder / "empty.txt").touch()
    return folder


@pytest.mark.parametrize("method", ["passages", "dlpdm"])
def test_honest_work_comes_out_clean_with_the_settings_that_it_gave(retold, honest, method):
    start = "--method", method, "--document-threshold", 0
    done = retold("calibrate", honest, "--false-flags", "20%", *start, "--format", "json")
    before = library.check(honest, settings=Settings(method=method, document_threshold=0))
    assert sum(report.level in ("review", "high") for report in before) >= 2
    assert [report.level for report in library.check(honest, settings=settings_of(done))] == ["low"] * 4 + [None]
    assert "empty.txt was left out" in done.stderr
    assert "0 of the 4 honest" in done.stderr


def test_levels_are_printed_as_the_plugins_take_them(retold, honest):
    level = settings_of(retold("calibrate", honest, "--false-flags", "0,2", "--format", "json")).review_from
    assert f"review_from = {level:.0%}\n" in retold("calibrate", honest, "--false-flags", "0.2").stdout


@pytest.mark.parametrize("rate", [[], ["--false-flags", "5"], ["--false-flags", "0"], ["--false-flags", "nan"]])
def test_honest_work_needs_a_sensible_rate(retold, honest, rate):
    assert "2%" in retold("calibrate", honest, *rate, status=2).stderr


@pytest.mark.parametrize(("size", "rate"), [(19, 0.05), (60, 0.05), (100, 0.1)])
def test_new_honest_work_is_flagged_at_no_more_than_the_rate(size, rate):
    classes = np.random.default_rng(size).random((1000, size)) * 0.9
    chances = [1 - lowest_level(scores, rate) / 0.9 for scores in classes.tolist()]
    assert rate - 0.015 < np.mean(chances) <= rate


def checked(scores):
    """A class whose scores at each sensitivity are given."""
    return lambda settings: [
        Report(document=f"{number}.txt", words=500, score=score, level=settings.level(score))
        for number, score in enumerate(scores[settings.sensitivity])
    ]


def test_the_keenest_sensitivity_that_keeps_honest_work_clean_is_chosen():
    check = checked({"keen": [0.2] + [0] * 19, "balanced": [0.05] + [0] * 19, "cautious": [0] * 20})
    chosen = from_honest(check, Settings(), 0.05).settings
    assert (chosen["sensitivity"], chosen["review_from"]) == ("balanced", 0.06)


def test_too_few_documents_for_the_rate_make_nothing_keener():
    advice = from_honest(checked({"keen": [0] * 20, "balanced": [0] * 20}), Settings(), 0.01)
    assert Settings(**advice.settings) == Settings()
    assert "takes 99 documents" in advice.evidence[-1]


def test_a_copy_among_the_honest_work_is_named():
    check = checked({step: [0, 1, 1, 0, 0] for step in ("keen", "balanced", "cautious")})
    with pytest.raises(RetoldError, match=r"1\.txt matches other documents in full"):
        from_honest(check, Settings(), 0.05)


def test_pairs_of_sentences_set_the_sentence_threshold_and_leave_the_method_alone(retold):
    done = retold("calibrate", PAIRS, "--format", "json")
    assert list(json.loads(done.stdout)) == ["sentence_threshold"]
    assert 0.55 <= settings_of(done).sentence_threshold < 0.8
    assert "F1 1.000" in done.stderr


def test_a_rate_trades_found_pairs_for_fewer_false_flags():
    scores, labels = np.array([0.9, 0.805, 0.7, 0.7, 0.7, 0.6]), np.array([1, 0, 1, 1, 1, 0], bool)
    assert from_sentences(scores, labels, None).settings == {"sentence_threshold": 0.65}
    assert from_sentences(scores, labels, 0.1).settings == {"sentence_threshold": 0.85}


def test_pairs_of_documents_keep_settings_that_already_tell_them_apart(retold, tmp_path):
    rows = [[1, essay(REWORDED), SOURCE], [0, essay(SAME_TOPIC), SOURCE]]
    with (tmp_path / "pairs.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["label", "text1", "text2"], *rows * 5])
    settings = settings_of(retold("calibrate", tmp_path / "pairs.csv", "--format", "json"))
    assert settings == Settings()
    assert [library.compare(text, source, settings).level != "low" for _, text, source in rows] == [True, False]

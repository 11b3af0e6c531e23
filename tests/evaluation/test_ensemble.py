"""The ensemble: its features, its training and its file."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retold.ensemble import wordnet
from retold.ensemble.features import measure
from retold.ensemble.frequencies import Frequencies
from retold.ensemble.parsing import parse_pairs
from retold.ensemble.trained import Ensemble
from retold.errors import RetoldError
from retold.evaluation.choices import Clustering
from retold.evaluation.clusters import cluster, farthest
from retold.evaluation.machines import fit
from tests.detection.writing import GERMAN, SOURCE
from tests.evaluation.tiny import PAIRS, silent, train_tiny

SENTENCE = "The storm tore the roof off the school during the night."
RETOLD = SENTENCE, "During the night, the school's roof was torn off by the storm."
UNRELATED = SENTENCE, "Lessons start again at nine on Monday for all younger pupils."


def features(first, second):
    (pair,) = parse_pairs([(first, second)])
    return measure(*pair, Frequencies(pairs=100, words=1024, counts={"the": 64, "a": 64}))


def test_features_have_the_values_worked_by_hand():
    found = features("The man bought a red car.", "The man bought a car.")
    assert (found["1-grams, lower"], found["1-grams, higher"]) == (5 / 6, 1)
    assert (found["2-grams, lower"], found["3-grams, higher"]) == (3 / 5, 2 / 3)
    assert (found["syntactic 2-grams, lower"], found["syntactic 3-grams, higher"]) == (4 / 5, 1)
    assert (found["dependencies, lower"], found["dependency similarity, lower"]) == (5 / 6, 5 / 6)
    assert found["BLEU-1, lower"] == pytest.approx(np.exp(1 - 6 / 5))
    assert found["BLEU-1 of rare words, higher"] == pytest.approx(3 / 4)
    assert found["METEOR, higher"] == pytest.approx(50 / 51 * (1 - 0.5 * (2 / 5) ** 3))
    assert found["NIST, lower"] == pytest.approx(((4 + 10 + 10 + 4 + 10) / 6 + 6 / 5) / 10)


def test_synonyms_count_only_in_the_second_variant():
    found = features("The doctor bought a car.", "The physician purchased an automobile.")
    assert found["1-grams, higher"] <= 0.4
    assert found["1-grams with synonyms, lower"] >= 0.8
    assert found["Badger with synonyms, lower"] > found["Badger, lower"]


def test_wordnet_puts_a_dog_nearer_to_a_cat_than_to_a_theory():
    cat, theory = (wordnet.likeness("dog", "NOUN", other, "NOUN") for other in ("cat", "theory"))
    assert 1 > cat > 0.7 > 0.3 > theory > 0


@settings(max_examples=25)
@given(*[st.lists(st.sampled_from(["the", "car", "auto", "runs", "3", ".", "水", "\n"]), max_size=8).map(" ".join)] * 2)
def test_features_are_finite_and_the_same_either_way_round(first, second):
    found = features(first, second)
    assert found == features(second, first)
    assert np.isfinite(list(found.values())).all()


@given(st.integers(0, 1000), st.integers(1, 40), st.integers(1, 6), st.integers(1, 20))
def test_every_pair_joins_a_cluster(seed, size, centroids, agreeing):
    rows = np.random.default_rng(seed).integers(0, 4, (size, 10)) / 3
    clusters = np.array(cluster(rows, Clustering(centroids, agreeing)))
    assert clusters.any(axis=0).all() and clusters.any(axis=1).all()


def test_a_pair_joins_each_centroid_that_enough_of_its_features_agree_with():
    rows = np.array([[0, 0, 0, 0], [1, 1, 1, 1], [0, 0.001, 1, 1], [0, 0.5, 0.5, 0.6]])
    assert sorted(farthest(rows, 2).tolist()) == rows[:2].tolist()
    found = cluster(rows, Clustering(centroids=2, agreeing=2))
    assert sorted(np.flatnonzero(members).tolist() for members in found) == [[0, 2], [1, 2], [3]]


def test_a_trained_ensemble_judges_new_pairs(tiny):
    ensemble = Ensemble.load(tiny)
    assert ensemble.model is None
    assert ensemble.judge([RETOLD, UNRELATED, ("", ""), ("...", "...")], None) == [True, False, False, False]
    assert ensemble.judge([], None) == []


def test_real_pairs_fall_into_several_types(retold, tmp_path):
    retold("train", PAIRS, "--out", tmp_path / "ensemble.json")
    assert len(json.loads((tmp_path / "ensemble.json").read_text())["lower"]) >= 10


def test_each_lower_svm_selects_the_feature_of_its_own_type():
    rows = np.repeat([[1.0, 0], [0, 1], [0, 0]], 10, axis=0)
    lower, _ = fit(rows, rows, rows.any(axis=1), Clustering(centroids=2, combined=1), silent)
    assert sorted(machine.columns for machine in lower[:2]) == [[0], [1]]


def test_the_test_part_changes_nothing_in_the_file(retold, tiny, tmp_path):
    with_test = "label\ttext1\ttext2\n" + "1\t{}\t{}\n".format(*RETOLD) * 3 + "0\t{}\t{}\n".format(*UNRELATED)
    (tmp_path / "test.tsv").write_text(with_test)
    done = retold("train", PAIRS, "--test", tmp_path / "test.tsv", "--centroids", 2, "--out", tmp_path / "new.json")
    assert "On 4 test pairs: F1 1.000" in done.stdout
    assert Ensemble.load(tmp_path / "new.json").digest == Ensemble.load(tiny).digest


def test_an_ensemble_with_the_encoders_features_takes_only_that_encoder(checker, tmp_path):
    class Other:
        def tokens(self, texts):
            return [replace(each, rows=each.rows[:, ::-1]) for each in checker.encoder.tokens(texts)]

    ensemble = Ensemble.load(train_tiny(tmp_path / "ensemble.json", checker))
    assert ensemble.model == checker.name
    assert ensemble.judge([RETOLD, UNRELATED, ("", "?")], checker.encoder) == [True, False, False]
    for wrong in (None, Other()):
        with pytest.raises(RetoldError, match="needs the model"):
            ensemble.judge([RETOLD], wrong)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 0}, "another version"),
        ({"format": "other"}, "not made by"),
        ({"means": [0.0]}, "damaged"),
        ({"top": {"columns": [9999], "weights": [1.0], "bias": 0}}, "damaged"),
        ({"top": {"columns": [0], "weights": [float("nan")], "bias": 0}}, "damaged"),
    ],
)
def test_a_changed_file_is_refused(tiny, tmp_path, change, cause):
    (tmp_path / "changed.json").write_text(json.dumps(json.loads(tiny.read_text()) | change))
    with pytest.raises(RetoldError, match=cause):
        Ensemble.load(tmp_path / "changed.json")


def test_a_pickle_or_a_missing_file_is_refused(tmp_path):
    with pytest.raises(RetoldError, match="cannot be read"):
        Ensemble.load(tmp_path / "model.pkl")
    (tmp_path / "model.pkl").write_bytes(pickle.dumps({"format": "retold-ensemble"}))
    with pytest.raises(RetoldError, match="not made by"):
        Ensemble.load(tmp_path / "model.pkl")


def test_without_the_extra_the_message_says_what_to_install(tiny, tmp_path, monkeypatch):
    program = (
        "import pathlib, sys; sys.modules.update(spacy=None, sklearn=None);"
        "from retold.ensemble.trained import Ensemble; Ensemble.load(pathlib.Path(sys.argv[1]))"
    )
    assert "[ensemble]" in subprocess.run([sys.executable, "-c", program, tiny], capture_output=True, text=True).stderr
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(RetoldError, match="wordnet-base"):
        Ensemble.load(tiny)


@pytest.mark.parametrize(
    ("text", "count", "cause"),
    [(GERMAN, 10, "is for English"), (SOURCE, 10, "is for pairs of sentences"), (SENTENCE, 3, "at least 10 of each")],
    ids=["German", "documents", "too few"],
)
def test_training_refuses_what_it_cannot_learn_from(retold, tmp_path, text, count, cause):
    rows = f"1\t{text}\t{text}\n0\t{text}\t{text}\n" * count
    (tmp_path / "pairs.tsv").write_text(f"label\ttext1\ttext2\n{rows}", encoding="utf-8")
    with pytest.raises(RetoldError, match=cause):
        retold("train", tmp_path / "pairs.tsv", "--out", tmp_path / "ensemble.json")
    assert [path.name for path in tmp_path.iterdir()] == ["pairs.tsv"]


def test_training_never_overwrites_its_pairs(retold, tmp_path):
    (tmp_path / "pairs.tsv").write_bytes(PAIRS.read_bytes())
    with pytest.raises(RetoldError, match="would overwrite"):
        retold("train", tmp_path / "pairs.tsv", "--out", tmp_path / "pairs.tsv")

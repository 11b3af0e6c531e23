"""retold evaluate."""

import csv
import json

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import sync_playwright
from sklearn import metrics

from retold.encoder.runtime import Encoder
from retold.evaluation import measures
from retold.evaluation.choices import Measure
from retold.evaluation.corpus import Pair, folds
from retold.evaluation.figures import Figures
from retold.evaluation.vectors import prepared
from tests.detection.writing import LIGHTHOUSE, SOURCE
from tests.evaluation.tiny import PAIRS
from tests.report.browsing import launch

NAME = "<b>pairs & more.tsv"


def results(done):
    return {result["measure"]: result for result in json.loads(done.stdout)["results"]}


@pytest.fixture(scope="module")
def ranked(retold, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranking")
    (folder / NAME).write_bytes(PAIRS.read_bytes())
    return results(retold("evaluate", folder / NAME, "--format", "json", "--out", folder)), folder


def test_every_measure_is_ranked_by_f1_with_each_pair_tested_once(ranked):
    found, folder = ranked
    assert set(found) == set(Measure) - {Measure.COSINE_WHOLE}
    assert [each["f1"] for each in found.values()] == sorted((each["f1"] for each in found.values()), reverse=True)
    assert all(each["hits"] + each["misses"] == each["clean"] + each["false_flags"] == 16 for each in found.values())
    assert min(found[name]["f1"] for name in ("cosine", "euclidean", "manhattan", "dlcpm", "tfidf", "tiling")) > 0.9
    with (folder / "ranking.csv").open(encoding="utf-8-sig") as table:
        assert {row["measure"]: float(row["f1"]) for row in csv.DictReader(table)} == {
            name: each["f1"] for name, each in found.items()
        }


def test_a_second_run_encodes_nothing_and_still_reports_what_encoding_cost(retold, ranked, monkeypatch):
    monkeypatch.delattr(Encoder, "sentences")
    again = results(retold("evaluate", PAIRS, "--measure", "cosine", "--format", "json"))["cosine"]
    assert again == ranked[0]["cosine"] | {"seconds": again["seconds"]}
    assert again["seconds"] > ranked[0]["jaccard"]["seconds"]


def test_the_page_draws_every_curve_loads_nothing_and_is_accessible(ranked):
    with sync_playwright() as playwright, launch(playwright) as browser:
        page, requests = browser.new_page(viewport={"width": 320, "height": 700}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((ranked[1] / "ranking.html").as_uri())
        assert page.inner_text("h1") == NAME
        assert page.locator("figure polyline").count() == 5 * len(ranked[0])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        faults = Axe().run(page, options={"resultTypes": ["violations"]})
        assert not faults.violations_count, faults.generate_report()
        assert requests == [page.url]


def test_the_threshold_comes_from_the_training_part_alone(retold, tmp_path):
    """The training pairs' Jaccard scores are 0.6 and 0.2, and the test pairs' are 1 and 0.6."""
    (tmp_path / "pairs.csv").write_text(
        "label,text1,text2,part\n1,11 22 33 44,11 22 33 55,train\n0,11 22 33,11 44 55,train\n"
        "1,66 77,66 77,test\n0,66 77 88 99,66 77 88 10,test\n"
    )
    arguments = "evaluate", tmp_path / "pairs.csv", "--measure", "jaccard", "--format", "json"
    chosen, given = results(retold(*arguments))["jaccard"], results(retold(*arguments, "--threshold", 0.6))["jaccard"]
    assert (chosen["threshold"], chosen["precision"], chosen["recall"]) == (0.4, 0.5, 1)
    assert (given["threshold"], given["f1"]) == (0.6, 1)


def test_only_the_whole_cosine_reads_past_a_documents_opening(retold, tmp_path):
    ending = "Interest rates rose twice last winter, and the banks passed the cost on to anyone with a mortgage. " * 6
    with (tmp_path / "pairs.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["label", "text1", "text2"], [0, f"{SOURCE} {LIGHTHOUSE}", f"{SOURCE} {ending}"]])
    options = "--measure", "cosine", "--measure", "cosine-whole", "--threshold", 0.9, "--format", "json"
    found = results(retold("evaluate", tmp_path / "pairs.csv", *options))
    assert (found["cosine"]["false_flags"], found["cosine-whole"]["false_flags"]) == (1, 0)


def test_a_trained_ensemble_is_ranked_too(retold, tiny):
    assert results(retold("evaluate", PAIRS, "--measure", "tiling", "--ensemble", tiny, "--format", "json"))[
        "ensemble"
    ]["f1"] == pytest.approx(1, abs=0.05)


def test_lemmas_can_be_turned_off(retold, tmp_path):
    table = tmp_path / "pairs.csv"
    table.write_text("label,text1,text2\n1,The children were walking to the schools.,The child is walking to school.\n")
    arguments = "evaluate", table, "--measure", "jaccard", "--threshold", 0.9, "--format", "json"
    with_lemmas, without = (results(retold(*arguments, *more))["jaccard"] for more in ([], ["--no-lemmas"]))
    assert (with_lemmas["hits"], without["hits"]) == (1, 0)


def test_each_side_is_lemmatised_in_its_own_language():
    pairs = [Pair("The children were walking to their schools.", "Die Kinder gingen zu den alten Schulen.", True)]
    first, second = prepared([*pairs * 3, Pair("Mice ran.", "Mäuse liefen.", True)])[-1]
    assert (first, second) == ("mouse run.", "maus laufen.")


def test_the_measures_give_the_values_worked_by_hand():
    texts = [("a a b c", "a b d")]
    assert measures.jaccard(texts) == pytest.approx([2 / 4])
    assert measures.tiling(texts) == pytest.approx([4 / 7])
    assert measures.levenshtein([("kitten", "sitting")]) == pytest.approx([1 - 3 / 7])
    vectors = np.array([[1, 0]], np.float32), np.array([[0.8, 0.6]], np.float32), texts
    assert measures.euclidean(*vectors) == pytest.approx([1 - 0.2**0.5])
    assert measures.manhattan(*vectors) == pytest.approx([1 - 0.8 / 2])
    assert measures.composite(*vectors) == pytest.approx([((2 * 0.8**2 + (4 / 7) ** 4 + (5 / 7) ** 2) / 4) ** 0.5])


@settings(max_examples=25)
@given(st.lists(st.tuples(*[st.text("ab .", min_size=1, max_size=5)] * 2), min_size=2, max_size=4))
def test_fitted_baselines_score_any_texts_from_0_to_1(texts):
    for fitted in measures.FITTED.values():
        scores = fitted(texts, np.arange(len(texts)) > 0)
        assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_figures_agree_with_scikit_learn(seed):
    labels, flagged = np.random.default_rng(seed).random((2, 40)) < 0.6
    figures = Figures.of(flagged, labels)
    assert figures.f1 == pytest.approx(metrics.f1_score(labels, flagged))
    assert figures.precision == pytest.approx(metrics.precision_score(labels, flagged))
    assert figures.recall == pytest.approx(metrics.recall_score(labels, flagged))
    assert figures.accuracy == pytest.approx(metrics.accuracy_score(labels, flagged))
    assert figures.mcc == pytest.approx(metrics.matthews_corrcoef(labels, flagged))


@given(st.lists(st.booleans(), min_size=1, max_size=60).map(np.array))
def test_random_parts_share_out_each_label_evenly(labels):
    parts = np.array(folds(labels))
    assert (parts.sum(axis=0) == 1).all()
    assert np.ptp((parts & labels).sum(axis=1)) <= 1 and np.ptp((parts & ~labels).sum(axis=1)) <= 1

"""Properties of the parts of the methods that need no model."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from retold.detection.dlpdm import dlcpm
from retold.detection.entry import Entry
from retold.detection.passages.copies import MOST_SOURCES, RUN_WORDS, RunIndex
from retold.detection.passages.findings import to_findings
from retold.detection.passages.likeness import likeness
from retold.detection.passages.tiling import tile
from retold.documents.document import Document
from retold.documents.plain import plain, plain_offsets

repetitive = st.lists(st.sampled_from(["one", "two", "Two", "one.\n\n"]), max_size=120).map(" ".join)


def entry(name, text, **fields):
    return Entry(name, Document(text=text), **fields)


@given(repetitive, repetitive)
def test_runs_are_equal_words_and_their_findings_never_overlap(text, source_text):
    ours, theirs = entry("ours", text), entry("theirs", source_text)
    runs = RunIndex([ours, theirs]).runs(ours).get("theirs", [])
    for run in runs:
        assert run.end - run.start >= RUN_WORDS
        assert (
            ours.document.word_keys[run.start : run.end] == theirs.document.word_keys[run.source_start : run.source_end]
        )
    findings = to_findings(ours.document, theirs, runs, [])
    assert all(first.end <= second.start for first, second in pairwise(findings))
    for finding in findings:
        for link in finding.sentences:
            assert finding.start <= link.start < link.end <= finding.end
            assert finding.source_start <= link.source_start < link.source_end <= finding.source_end


@given(st.integers(0, 30), st.integers(RUN_WORDS, 40), st.integers(0, 30))
def test_a_planted_run_is_found_exactly(before, length, source_before):
    shared = [f"shared{i}" for i in range(length)]
    ours = entry("ours", " ".join(["mine"] * before + shared + ["mine"]))
    theirs = entry("theirs", " ".join(["yours"] * source_before + shared))
    (run,) = RunIndex([ours, theirs]).runs(ours)["theirs"]
    assert (run.start, run.end, run.source_start) == (before, before + length, source_before)


def test_many_drafts_of_a_work_do_not_hide_its_source():
    text = " ".join(f"word{i}" for i in range(20))
    drafts = [entry(f"draft{i}", text, work="essay") for i in range(2 * MOST_SOURCES)]
    assert list(RunIndex([*drafts, entry("classmate", text)]).runs(drafts[0])) == ["classmate"]


@given(st.integers(0, 2**32 - 1))
def test_tiles_pair_each_word_at_most_once(seed):
    evidence, pairs = tile(np.random.default_rng(seed).normal(-0.7, 1.5, (50, 60)).astype(np.float32))
    assert evidence > 0
    assert len(set(pairs[:, 0])) == len(set(pairs[:, 1])) == len(pairs)


def test_order_is_evidence():
    gains = np.where(np.eye(40), 2, -1.5).astype(np.float32)
    swapped = gains[np.roll(np.arange(40), 20)]
    scrambled = gains[np.random.default_rng(0).permutation(40)]
    assert tile(gains)[0] > tile(swapped)[0] > 60 > 20 > tile(scrambled)[0]


@given(st.integers(0, 2**32 - 1))
def test_likeness_is_the_same_from_either_side_and_ignores_what_all_words_share(seed):
    random = np.random.default_rng(seed)
    ours, theirs, topic = (random.normal(size=(rows, 64)).astype(np.float32) for rows in (20, 30, 1))
    expected = likeness(ours, theirs)[0]
    assert pytest.approx(expected, abs=0.01) == likeness(theirs, ours)[0].T
    assert likeness(ours + 5 * topic, theirs + 5 * topic)[0] == pytest.approx(expected, abs=0.01)


@given(st.text("ab \n\r\u200b\xad\xa0"))
def test_plain_text_knows_where_each_character_came_from(text):
    assert [" " if text[i].isspace() else text[i] for i in plain_offsets(text)] == list(plain(text))
    assert "  " not in plain(text)


def test_dlcpm_is_the_equation_of_the_thesis():
    words, source = Counter(["a", "b", "b", "c"]), Counter(["b", "b", "b", "c", "d", "e"])
    assert dlcpm(0.8, words, source) == pytest.approx(((2 * 0.8**2 + 0.6**4 + 0.6**2) / 4) ** 0.5)
    assert dlcpm(1, words, words) == 1
    assert dlcpm(0, Counter("a"), Counter("bcdefghi")) == 0

"""The command line, run as a user runs it."""

import csv
import io
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import retold
from retold.checking.cache import KEEP_DAYS, Cache, cache_path
from tests.detection.writing import LIGHTHOUSE, REWORDED, SOURCE, essay


def run(*arguments, **environment):
    command = [Path(sys.executable).with_name("retold"), *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | environment)
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture(scope="module")
def demo(samples, tmp_path_factory):
    arguments = ["check", samples / "class", "--against", samples / "sources", "--template", samples / "prompt.txt"]
    out = tmp_path_factory.mktemp("pages")
    return arguments, run(*arguments, "--format", "json", "--out", out), out


@pytest.fixture
def files(tmp_path):
    (tmp_path / "essay.txt").write_text(essay(REWORDED))
    (tmp_path / "book.txt").write_text(SOURCE)
    return tmp_path / "essay.txt", tmp_path / "book.txt"


def test_the_sample_class_has_one_copied_one_reworded_and_one_translated_essay(demo):
    _, done, out = demo
    reports = json.loads(done.stdout)["reports"]
    assert {report["document"]: list(report["kinds"]) for report in reports if report["score"]} == {
        "ben-carter.docx": ["copied"],
        "chloe-marchetti.pdf": ["reworded"],
        "diego-ferrer.odt": ["translated"],
    }
    assert (done.returncode, len(reports), len(list((out / "reports").iterdir()))) == (0, 8, 8)
    assert str(out / "overview.html") in done.stderr


def test_a_second_run_needs_no_model_even_with_other_settings(demo, tmp_path):
    arguments, first, _ = demo
    # With nowhere to keep an export, any use of the model would fail.
    (nowhere := tmp_path / "file").touch()
    assert run(*arguments, "--format", "json", RETOLD_MODEL_DIR=str(nowhere)).stdout == first.stdout
    changed = run(
        *arguments, "--format", "csv", "--sensitivity", "keen", "--high-from", "0.9", RETOLD_MODEL_DIR=str(nowhere)
    )
    assert [row["level"] for row in csv.DictReader(io.StringIO(changed.stdout.lstrip("\ufeff")))][:4] == [
        "review"
    ] * 3 + ["low"]


def test_a_second_run_does_not_extract_again(demo, samples, monkeypatch):
    monkeypatch.setattr("retold.documents.reader.Reader.read", lambda *_: pytest.fail("a file was read again"))
    assert len(retold.check(samples / "class", samples / "sources", samples / "prompt.txt")) == 8


def test_bad_files_are_named_with_their_cause_and_the_rest_are_checked(files, tmp_path):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "[bold]cut.pdf").write_bytes(b"%PDF-1.7\n1 0 obj")
    done = run("check", tmp_path)
    assert done.returncode == 1
    assert "empty.txt: The file is empty" in done.stdout
    assert "[bold]cut.pdf: The file is damaged" in done.stdout
    assert ["essay.txt", "high", "reworded", "book.txt"] in [
        row[:1] + row[2:] for row in map(str.split, done.stdout.splitlines())
    ]


def test_compare_shows_both_passages_and_says_where_the_model_runs(files, checker):
    done = run("compare", *files, "--no-cache")
    assert all(words in done.stdout for words in ("reworded", "Six times a day", LIGHTHOUSE[:18]))
    assert f"on {checker.device}" in done.stderr


def test_a_missing_model_is_named(files):
    done = run("compare", *files, "--model", "no-such-owner/no-such-model", HF_HUB_OFFLINE="1")
    assert (done.returncode, "no-such-owner/no-such-model was not found" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--review-from", "7"], "--review-from"),
        (["--review-from", "0.5"], "above high_from"),
        (["--against", "no-such-folder"], "no file or folder at no-such-folder"),
    ],
)
def test_a_bad_option_names_its_cause(files, arguments, cause):
    done = run("check", files[0], *arguments)
    assert (done.returncode > 0, cause in done.stderr) == (True, True)


def test_pages_are_not_written_among_the_essays(files, tmp_path):
    assert "--out" in run("check", tmp_path, "--out", tmp_path / "pages").stderr
    assert not (tmp_path / "pages").exists()


def test_model_list_shows_the_export(checker):
    assert checker.name in run("model", "list").stdout


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import retold.cli", {"numpy", "sqlalchemy", "flask", "requests"}),
        ("import retold; retold.compare('A text.', 'A source.', cache=False)", {"torch", "transformers", "onnx"}),
    ],
    ids=["help", "inference"],
)
def test_nothing_heavy_is_imported_before_it_is_needed(code, unwanted):
    modules = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert unwanted & set(modules.split()) == set()


def test_a_damaged_cache_does_not_stop_a_check(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("RETOLD_CACHE_DIR", str(tmp_path))
    cache_path().write_bytes(b"not a database" * 100)
    assert retold.compare(LIGHTHOUSE, SOURCE).score == 1
    assert "without the cache" in caplog.text


def test_the_cache_is_private_and_forgets_what_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setenv("RETOLD_CACHE_DIR", str(tmp_path))
    with closing(Cache()) as cache:
        cache.put(("old",), b"an old essay")
    with closing(sqlite3.connect(cache_path(), isolation_level=None)) as database:
        database.execute("UPDATE entries SET used = used - ?", [KEEP_DAYS + 1])
    with closing(Cache()) as cache:
        assert cache.get(("old",)) is None
    assert b"an old essay" not in cache_path().read_bytes()
    assert cache_path().stat().st_mode & 0o077 == 0

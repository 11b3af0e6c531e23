"""What the worker's lanes do, and what they leave undone."""

import gc
import logging
import weakref

import pytest

from retold.archive.erasure import erase_collection, erase_some
from retold.archive.lookup import called
from retold.archive.tables import Priority
from retold.detection.match import Dismissal
from retold.service.logs import Discreet
from retold.service.work.comparing import Comparer
from tests.service.bench import TENANT, Bench
from tests.service.essays import ALL, BEES, BREAD, CANALS, jumble


@pytest.fixture
def bench(database, checker):
    return Bench(database, checker)


def test_settings_dismissals_and_a_restart_encode_nothing_again(bench, checker, monkeypatch):
    bench.put("a", f"{BEES} {CANALS}")
    bench.put("b", f"{BREAD} {BEES}")
    bench.work()
    bench.start()
    checker.forget()
    monkeypatch.setattr(checker, "encoder", None)
    bench.configure(shortest_match=100)
    assert bench.sources("a") == set()
    bench.configure(sensitivity="keen", count_quotations=True, compare_with="collection")
    bench.work()
    assert bench.sources("a") == {"b"}
    bench.dismiss("a", [Dismissal(source="b")])
    assert bench.sources("a") == set()


def test_a_collection_too_large_to_hold_goes_through_the_index(bench, checker, monkeypatch):
    monkeypatch.setattr("retold.archive.visibility.WHOLE_WORDS", 100)
    monkeypatch.setattr("retold.archive.queue.WHOLE_WORDS", 200)
    monkeypatch.setattr("retold.service.work.pool.SAMPLE_DOCUMENTS", 2)
    monkeypatch.setattr("retold.archive.index.FEWEST_PROPOSALS", 4)
    for number, text in enumerate([*ALL, *(jumble(seed, 16) for seed in range(10))]):
        bench.put(f"back{number}", text, priority=Priority.BULK)
    bench.work()
    checks, find = [], checker.find

    def watched(checked, pool, *rest):
        checks.append(({entry.id for entry in checked}, len(pool)))
        return find(checked, pool, *rest)

    monkeypatch.setattr(checker, "find", watched)
    bench.put("new", BEES)
    bench.work()
    assert (bench.sources("new"), bench.sources("back0")) == ({"back0"}, {"new"})
    assert set().union(*(checked for checked, _ in checks)) == {"new", "back0"}
    assert max(size for _, size in checks) <= 9
    bench.put("source", CANALS, role="source")
    bench.work()
    assert bench.sources("back1") == {"source"}


def test_an_arrival_in_a_large_class_reads_only_part_of_it_and_still_finds_its_source(bench, checker, monkeypatch):
    monkeypatch.setattr("retold.service.work.pool.ARRIVAL_WORDS", 40)
    monkeypatch.setattr("retold.archive.index.FEWEST_PROPOSALS", 1)
    for seed in range(7):
        bench.put(f"early{seed}", jumble(seed, 12))
    bench.put("source", BEES)
    bench.work()
    pools, find = [], checker.find
    monkeypatch.setattr(checker, "find", lambda *given: pools.append(len(given[1])) or find(*given))
    bench.put("late", BEES)
    bench.work("quick")
    assert (bench.sources("late"), bench.sources("source")) == ({"source"}, {"late"})
    assert max(pools) < 9
    bench.work()
    assert pools[-1] == 9


def test_two_copies_that_are_checked_at_the_same_instant_find_each_other(bench, checker, monkeypatch):
    bench.configure("other")
    bench.put("a", BEES)
    bench.put("b", BEES, "other")
    rival, find = Comparer(bench.database, checker, "quick"), checker.find

    def interrupted(*arguments):
        monkeypatch.setattr(checker, "find", find)
        assert rival.step("rival")
        return find(*arguments)

    monkeypatch.setattr(checker, "find", interrupted)
    bench.work()
    assert (bench.sources("a"), bench.sources("b")) == ({"b"}, {"a"})


def test_a_source_that_is_erased_during_a_check_leaves_no_finding(bench, checker, monkeypatch):
    bench.put("a", BEES)
    bench.work()
    bench.put("b", f"{BEES} {CANALS}")
    find = checker.find

    def interrupted(*arguments):
        erase_some(bench.database, called(TENANT, "a"))
        return find(*arguments)

    monkeypatch.setattr(checker, "find", interrupted)
    bench.work()
    assert (bench.row("b").state, bench.sources("b")) == ("done", set())


def test_a_worker_lets_go_of_an_erased_text(bench, checker, monkeypatch):
    monkeypatch.setattr("retold.archive.erasure.ERASED_AT_ONCE", 1)
    held, find = [], checker.find

    def watched(checked, pool, *rest):
        held.extend(weakref.ref(entry.document) for entry in pool)
        return find(checked, pool, *rest)

    monkeypatch.setattr(checker, "find", watched)
    bench.put("a", BEES)
    bench.put("b", CANALS)
    bench.work()
    erase_collection(bench.database, TENANT, "class")
    bench.work()
    gc.collect()
    assert {reference() for reference in held} == {None}


def test_after_a_change_of_model_an_essay_is_answered_at_once_and_finds_its_source_later(bench, checker, monkeypatch):
    bench.configure("2025")
    bench.put("old", BEES, "2025")
    bench.work()
    monkeypatch.setattr(checker, "fingerprint", lambda method: f"another model for {method}")
    bench.start()
    bench.put("new", BEES)
    bench.work("quick")
    assert (bench.row("new").state, bench.sources("new")) == ("done", set())
    bench.work()
    assert (bench.sources("new"), bench.sources("old")) == ({"old"}, {"new"})


def test_a_text_that_breaks_the_check_fails_alone_and_stays_out_of_the_log(bench, checker, monkeypatch, caplog):
    find = checker.find

    def fragile(checked, pool, *rest):
        if any(entry.document.text == BREAD for entry in pool):
            raise ValueError(BREAD)
        return find(checked, pool, *rest)

    monkeypatch.setattr(checker, "find", fragile)
    for name, text in {"a": BEES, "poison": BREAD, "b": BEES}.items():
        bench.put(name, text)
    bench.work()
    assert [bench.row(name).state for name in ("a", "poison", "b")] == ["done", "failed", "done"]
    logged = "".join(Discreet().format(logging.makeLogRecord(vars(r) | {"exc_text": None})) for r in caplog.records)
    assert "ValueError" in logged
    assert "grandmother" not in logged

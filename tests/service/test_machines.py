"""What only several machines meet."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from retold.archive.collections import put_collection
from retold.archive.documents import Content, Particulars, put_document
from retold.archive.feed import changes_after
from retold.archive.keys import add_key
from retold.archive.leases import end_lease, renew, report_ready
from retold.archive.redis_bell import RedisBell
from retold.archive.tables import Priority
from retold.errors import RetoldError
from retold.service.store import connect, open_store
from retold.service.work.loop import take_job
from retold.settings import Settings
from tests.service.outage import outage
from tests.service.running import PATIENCE, configured, sql
from tests.service.servers import Servers


@pytest.fixture(scope="module")
def own_servers():
    """For tests that break them."""
    with Servers() as running:
        yield running


def start(database):
    with database.write() as session:
        add_key(session, "school")
        put_collection(session, 1, "class", Settings())


def put(database, name):
    with database.write() as session:
        particulars = Particulars("class", "submission", frozenset(), None, None)
        put_document(session, 1, name, Content(b"text", None), particulars, Priority.NORMAL)


def test_two_workers_lose_nothing_when_postgresql_crashes_and_redis_is_flushed(own_servers, checker, tmp_path):
    assert outage(own_servers, tmp_path, essays=16, classes=2, patience=PATIENCE)


def test_the_feed_has_no_gaps_while_many_processes_write(new_store, tmp_path):
    configuration, seen, after = configured(tmp_path / "data", new_store()), [], 0

    def write(writer):
        with connect(configuration) as own:
            for number in range(10):
                put(own, f"d{writer}-{number}")

    with open_store(configuration) as database, ThreadPoolExecutor(4) as threads:
        start(database)
        writers, last = [threads.submit(write, writer) for writer in range(4)], False
        while not last:
            last = all(writer.done() for writer in writers)
            with database.read() as session:
                seen += [change.sequence for change, _ in changes_after(session, 1, after, 100)]
            after = max(seen, default=0)
    assert seen == list(range(1, 41))


def test_a_claim_whose_answer_is_lost_goes_back_to_the_queue(database):
    start(database)
    put(database, "essay")
    done = []

    def hang_up(_):
        raise OperationalError(None, None, ConnectionResetError())

    event.listen(Session, "after_commit", hang_up, once=True)
    with pytest.raises(OperationalError):
        take_job(database, "files", "worker", done.append)
    assert take_job(database, "files", "worker", done.append)
    assert len(done) == 1


def test_a_writer_that_stalls_is_cut_off_and_it_is_not_the_documents_fault(servers, tmp_path):
    configuration = configured(tmp_path, servers.new_store())
    with open_store(configuration) as stalled, connect(configuration) as other:
        with pytest.raises(OperationalError), stalled.write() as session:
            session.connection().exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 50")
            start(other)
            add_key(session, "late")
        assert sql(stalled, "SELECT id FROM tenants") == [("school",)]


def test_a_worker_waits_while_another_runs_a_different_model(database):
    with database.write() as session:
        renew(session, {"old": "quick", "twin": "slow", "new": "quick", "clerk": "clerk"})
    fingerprints = {"old": "int8", "twin": "int8", "new": "fp16", "clerk": None}
    assert [report_ready(database, *worker) for worker in fingerprints.items()] == [True, True, False, True]
    with database.write() as session:
        for holder in ("old", "twin"):
            end_lease(session, holder, crashed=False)
    assert report_ready(database, "new", "fp16")


def test_an_idle_worker_sleeps_until_a_write_rings_even_after_a_flush(own_servers, tmp_path, monkeypatch):
    monkeypatch.setattr("retold.archive.redis_bell.SILENCE_SECONDS", 2 * PATIENCE)
    with open_store(configured(tmp_path, own_servers.new_store())) as database, ThreadPoolExecutor(1) as worker:
        bell = RedisBell(own_servers.redis_url)
        start(database)
        worker.submit(bell.wait).result(PATIENCE)
        woken = threading.Event()
        worker.submit(bell.wait).add_done_callback(lambda _: woken.set())
        own_servers.flush_valkey()
        assert not woken.wait(0.5)
        put(database, "essay")
        assert woken.wait(PATIENCE)
        bell.close()


def test_without_redis_writes_go_through_and_workers_look_for_themselves(own_servers, tmp_path, monkeypatch):
    monkeypatch.setattr("retold.archive.redis_bell.SILENCE_SECONDS", 2 * PATIENCE)
    with open_store(configured(tmp_path, own_servers.new_store())) as database:
        own_servers.stop_valkey()
        try:
            database.bell.wait()
            start(database)
            with pytest.raises(RetoldError, match="Redis cannot be used"):
                database.bell.require()
        finally:
            own_servers.start_valkey()
        assert sql(database, "SELECT id FROM tenants") == [("school",)]


def test_a_wrong_password_is_named_and_not_shown(servers, tmp_path):
    url = servers.database_url("postgres").replace("retold:", "retold:hunter2")
    with pytest.raises(RetoldError, match="password authentication failed") as refusal:
        open_store(configured(tmp_path, {"RETOLD_DATABASE_URL": url})).__enter__()
    assert "hunter2" not in str(refusal.value)

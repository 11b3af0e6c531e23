"""The store and the queue, with no worker to race against."""

import random
from datetime import timedelta

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text, update

from retold.archive.codes import Coder, from_codes, signs_of, to_codes
from retold.archive.collections import put_collection
from retold.archive.columns import now
from retold.archive.documents import Content, Particulars, keep_reading, put_document
from retold.archive.erasure import erase_documents
from retold.archive.index import Index
from retold.archive.kernels import best_cosine
from retold.archive.keys import add_key
from retold.archive.leases import MOST_STRIKES, end_lease, renew, sweep
from retold.archive.lookup import called, find_document
from retold.archive.migrating import migrate
from retold.archive.queue import SMALL_BYTES, SMALL_WORDS, SUSPECT_STRIKES, claim, finish, held
from retold.archive.sqlite import Sqlite
from retold.archive.tables import Base, DocumentRow, Need, Priority, WorkerRow
from retold.detection.windows import search_rows
from retold.documents.document import Document
from retold.encoder.vectors import unit
from retold.errors import RetoldError
from retold.service.work.encoding import open_coder
from retold.settings import Settings
from tests.service.essays import ALL, BEES, BEES_REWORDED
from tests.service.running import stored

TENANT = 1


@pytest.fixture(autouse=True)
def tenant(database):
    with database.write() as session:
        add_key(session, "school")


def put(database, name, collection="class", *, data=b"text", words=None, priority=Priority.NORMAL, work=None):
    """Given its words, the document counts as read."""
    with database.write() as session:
        put_collection(session, TENANT, collection, Settings())
        content, particulars = Content(data, ".txt"), Particulars(collection, "submission", frozenset(), work, None)
        row = put_document(session, TENANT, name, content, particulars, priority)
        if words:
            row.need = Need.NOTHING
            keep_reading(session, row, content, Document(text=data.decode()), words)
        return row.key


def work(database, lane, then=Need.NOTHING):
    """Takes the lane's next job, ends it, and names its documents."""
    if job := claim(database, lane, "worker"):
        with database.write() as session:
            rows = held(session, job)
            for row in rows:
                finish(row, then)
            return [row.id for row in rows]


def state(database, name):
    with database.read() as session:
        return find_document(session, TENANT, name)


def test_the_migrations_make_the_tables_that_the_code_expects(database):
    with database.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": lambda name, *_: name != "graph"})
        assert compare_metadata(context, Base.metadata) == []


def test_an_archive_of_a_newer_version_is_refused(database):
    with database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(RetoldError, match="newer Retold"):
        migrate(database)


def test_no_erased_text_is_left_however_the_rows_were_shuffled(database):
    # Only SQLite is searched below its rows, where the shuffling matters.
    chance, kept = random.Random(1), set()
    for number in range(300 if isinstance(database, Sqlite) else 20):
        put(database, f"d{number}", data=f"<phrase {number}>".encode() * chance.choice([1, 5, 30, 90, 900]), words=9)
        kept.add(number)
        while kept and chance.random() < 0.4:
            kept.remove(gone := chance.choice(sorted(kept)))
            with database.write() as session:
                erase_documents(session, called(TENANT, f"d{gone}"))
    assert database.scrub()
    left = stored(database)
    assert {number for number in range(300) if f"<phrase {number}>".encode() in left} == kept


def test_a_small_essay_waits_for_no_thesis_and_no_import(database):
    put(database, "thesis", words=SMALL_WORDS + 1)
    put(database, "imported", words=10, priority=Priority.BULK)
    put(database, "scan", data=bytes(SMALL_BYTES + 1))
    put(database, "imported-file", priority=Priority.BULK)
    put(database, "essay")
    assert [work(database, "small files", Need.CHECK) for _ in range(2)] == [["essay"], None]
    assert [work(database, "quick") for _ in range(2)] == [["essay"], None]
    assert [work(database, "files") for _ in range(2)] == [["scan"], ["imported-file"]]
    assert [work(database, "slow") for _ in range(2)] == [["thesis"], ["imported"]]


def test_collections_take_turns(database):
    for name in "abc":
        put(database, name, "flood", words=10)
    put(database, "lone", words=10)
    assert [work(database, "quick") for _ in range(4)] == [["a"], ["lone"], ["b"], ["c"]]


def test_a_collection_settles_all_at_once_when_nothing_more_is_arriving(database):
    for name in "abc":
        put(database, name, words=10)
    for _ in "abc":
        assert work(database, "slow") is None
        work(database, "quick", Need.SETTLE)
    assert work(database, "slow") == ["a", "b", "c"]


def test_an_expired_lease_gives_the_job_to_another_and_fences_the_first(database):
    put(database, "essay", words=10)
    with database.write() as session:
        renew(session, {"first": "quick"})
    job = claim(database, "quick", "first")
    with database.write() as session:
        sweep(session)
    assert claim(database, "quick", "second") is None
    with database.write() as session:
        session.execute(update(WorkerRow).values(until=now() - timedelta(seconds=1)))
        sweep(session)
    assert claim(database, "quick", "second").documents == job.documents
    with database.read() as session:
        assert held(session, job) == []


def test_work_on_replaced_content_has_nowhere_to_land(database):
    put(database, "essay", words=10)
    job = claim(database, "quick", "worker")
    assert put(database, "essay", data=b"other") not in job.documents


@pytest.mark.parametrize(("interruptions", "crashed"), [(5, True), (2 * MOST_STRIKES, False)])
def test_a_few_kills_or_any_number_of_clean_stops_fail_no_document(database, interruptions, crashed):
    put(database, "essay", words=10)
    for _ in range(interruptions):
        claim(database, "quick", "worker")
        with database.write() as session:
            end_lease(session, "worker", crashed=crashed)
    assert work(database, "quick") == ["essay"]
    assert state(database, "essay").strikes == 0


def test_a_document_that_always_kills_the_worker_fails_and_its_classmates_do_not(database):
    keys = {name: put(database, name, words=10) for name in ("before", "poison", "after")}
    while work(database, "quick", Need.SETTLE):
        pass
    shared = 0
    while job := claim(database, "slow", "worker"):
        shared += len(job.documents) > 1
        with database.write() as session:
            if keys["poison"] in job.documents:
                end_lease(session, "worker", crashed=True)
            for row in held(session, job):
                finish(row)
    assert shared == SUSPECT_STRIKES
    assert [state(database, name).error_code for name in keys] == [None, "check_crashed", None]


class TestIndex:
    # As with a real model, all the vectors lean the same way.
    CENTRE = np.full(256, 3, np.float32)
    coder = Coder(CENTRE)

    @pytest.fixture(autouse=True, params=["in memory", "too large for memory"])
    def size(self, request, monkeypatch):
        """SQLite has no other way, so there the second changes nothing."""
        if request.param != "in memory":
            monkeypatch.setattr("retold.archive.graph.MOST_HELD", -np.inf)

    def add(self, database, index, name, windows, collection="archive", **options):
        key = put(database, name, collection, **options)
        index.add(key, to_codes(self.coder.sides(windows)))
        return key

    def windows(self, seed, count=8):
        return self.CENTRE + np.random.default_rng(seed).normal(size=(count, 256)).astype(np.float32)

    def propose(self, database, index, key):
        with database.read() as session:
            collections = set(session.scalars(select(DocumentRow.collection_key)))
        index.refresh()
        return index.propose(key, collections)

    def test_one_borrowed_window_proposes_its_source_past_any_number_of_drafts(self, database):
        index = Index(database, "model")
        archive = [self.add(database, index, f"d{n}", self.windows(n), f"year{n % 3}") for n in range(40)]
        essay = np.vstack([self.windows(100), (self.windows(7)[:1] + self.windows(101, 1)) / 2])
        drafts = [self.add(database, index, f"draft{n}", essay, "class", work="w") for n in range(20)]
        proposed = self.propose(database, Index(database, "model"), drafts[0])
        assert archive[7] in proposed
        assert len(proposed) <= 13
        assert proposed <= set(archive)

    def test_a_worker_goes_on_finding_sources_as_the_archive_outgrows_its_memory(self, database, monkeypatch):
        index = Index(database, "model")
        early, essay = (self.add(database, index, name, self.windows(0)) for name in ("early", "essay"))
        assert self.propose(database, index, essay) == {early}
        monkeypatch.setattr("retold.archive.graph.MOST_HELD", -np.inf)
        late = self.add(database, index, "late", self.windows(0))
        assert self.propose(database, index, essay) == {early, late}

    def test_near_copies_in_an_unseen_collection_do_not_crowd_out_a_source(self, database, monkeypatch):
        monkeypatch.setattr("retold.archive.shelves.NEAR_HEADS", 16)
        monkeypatch.setattr("retold.archive.shelves.SAMPLED_EVERY", 2)
        index, window = Index(database, "model"), self.windows(0, 1)
        self.add(database, index, "unseen", (9 * window + self.windows(1, 600)) / 10, "private")
        self.add(database, index, "others", self.windows(2, 200))
        source = self.add(database, index, "source", np.vstack([self.windows(3), (window + self.windows(4, 1)) / 2]))
        essay = self.add(database, index, "essay", window)
        index.refresh()
        proposed = index.propose(essay, {state(database, "essay").collection_key})
        assert source in proposed
        assert state(database, "unseen").key not in proposed

    @pytest.mark.parametrize("width", [64, 384, 1536])
    def test_codes_keep_the_cosines_of_a_model_of_any_width(self, width):
        chance = np.random.default_rng(width)
        rows = (chance.normal(size=width) + chance.normal(size=(20, width)) / 2).astype(np.float32)
        codes = to_codes(Coder(np.zeros(width, np.float32)).sides(rows))
        cosines = [best_cosine(query, codes[:1]) for query in from_codes(codes)]
        assert cosines == pytest.approx(unit(rows) @ unit(rows[0]), abs=0.03)

    def test_an_erased_documents_codes_are_left_nowhere(self, database):
        index, kept = Index(database, "model"), {}
        for number in range(12):
            kept[number] = to_codes(self.coder.sides(windows := self.windows(number, 1 + number % 4)))
            self.add(database, index, f"d{number}", windows)
        with database.write() as session:
            erase_documents(session, DocumentRow.id.in_([f"d{number}" for number in range(0, 12, 2)]))
        assert database.scrub()
        left = stored(database)
        for number, codes in kept.items():
            pieces = [part.tobytes()[at : at + 32] for part in (codes, signs_of(codes)) for at in (0, 64)]
            assert any(piece in left for piece in pieces) == bool(number % 2)

    @pytest.mark.parametrize("count", [0, 1, 70])
    def test_it_never_proposes_what_was_erased_or_made_by_another_model(self, database, count):
        index, windows = Index(database, "new"), self.windows(0, count)
        self.add(database, Index(database, "old"), "old", windows, "last-year")
        copy, essay = (self.add(database, index, name, windows) for name in ("copy", "essay"))
        assert self.propose(database, index, essay) == ({copy} if count else set())
        with database.write() as session:
            erase_documents(session, called(TENANT, "copy"))
        assert self.propose(database, index, essay) == set()

    def test_with_the_real_model_a_reworded_source_is_the_closest(self, database, checker, monkeypatch):
        monkeypatch.setattr("retold.archive.index.FEWEST_PROPOSALS", 1)
        monkeypatch.setattr("retold.archive.index.CLOSEST_PROPOSALS", 0)
        index, keys, self.coder = Index(database, "model"), {}, open_coder(checker)
        for number, essay in enumerate((*reversed(ALL), BEES_REWORDED)):
            document = Document(text=essay)
            keys[essay] = self.add(
                database, index, f"d{number}", search_rows(document, checker.encode(document, "passages"))
            )
        assert self.propose(database, index, keys[BEES_REWORDED]) == {keys[BEES]}

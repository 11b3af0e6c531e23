"""A lane of the worker: encodes documents, compares them, and asks again for the reports that they touch."""

import logging
import time
from collections import defaultdict
from dataclasses import replace
from functools import partial

from sqlalchemy import update

from retold.archive.codes import to_codes
from retold.archive.database import Database
from retold.archive.entries import Entries
from retold.archive.erasure import count_erasures
from retold.archive.feed import record_change
from retold.archive.findings import save_findings
from retold.archive.index import Index
from retold.archive.leases import LEASE_SECONDS, report_ready
from retold.archive.needs import ask
from retold.archive.queue import SMALL_WORDS, Job, Lane, finish, held
from retold.archive.reports import publish
from retold.archive.tables import DocumentRow, Need, Priority
from retold.archive.verdicts import StoredVerdicts
from retold.archive.visibility import is_whole, seeing, seen_by
from retold.checking.checker import Checker
from retold.detection.finding import Finding
from retold.detection.windows import search_rows
from retold.encoder.vectors import Vectors
from retold.service.configuration import Configuration
from retold.service.store import connect
from retold.service.work.encoding import encode_and_store, index_fingerprint, open_coder, stored_vectors
from retold.service.work.loop import repeat, take_job
from retold.service.work.pool import Pool, pools

log = logging.getLogger(__name__)


def run_lane(configuration: Configuration, lane: Lane, holder: str) -> None:
    checker = Checker(configuration.model, configuration.device, configuration.ensemble)
    database = connect(configuration)
    comparer = Comparer(database, checker, lane)
    repeat(partial(comparer.step, holder), database.bell)


class Comparer:
    def __init__(self, database: Database, checker: Checker, lane: Lane) -> None:
        self._database = database
        self._checker = checker
        self._lane = lane
        checker.warm()
        self._coder = open_coder(checker)
        self._index = Index(database, index_fingerprint(checker))
        self._entries = Entries()
        self._erasures: int | None = None
        self._asked_to_reindex = lane != "slow"
        log.info("ready")

    def step(self, holder: str) -> bool:
        self._forget_erased()
        if not report_ready(self._database, holder, self._index.fingerprint):
            log.error("waiting: another worker runs a different model, or runs it on another kind of processor")
            time.sleep(LEASE_SECONDS / 3)
            return True
        if not self._asked_to_reindex:
            with self._database.write() as session:
                ask(session, DocumentRow.indexed_with != self._index.fingerprint, Need.INDEX, Priority.UPKEEP)
            self._asked_to_reindex = True
        return take_job(self._database, self._lane, holder, self._do)

    def _forget_erased(self) -> None:
        with self._database.read() as session:
            erasures = count_erasures(session)
            if erasures == self._erasures:
                return
            self._entries.forget_erased(session)
        self._checker.forget()
        self._index.refresh()
        self._erasures = erasures

    def _do(self, job: Job) -> None:
        with self._database.read() as session:
            rows = held(session, job)
        for row in rows:
            if row.indexed_with != self._index.fingerprint:
                self._add_to_index(row)
        # Nobody waits for one document of a bulk import, so it is checked just once, when its collection settles.
        checking = job.need == Need.SETTLE or (job.need == Need.CHECK and job.priority == Priority.NORMAL)
        submissions = [row.key for row in rows if checking and row.role == "submission"]
        first_report = any(row.report_sha256 is None for row in rows)
        if submissions:
            for pool in pools(self._database, self._index, self._entries, job, submissions):
                if vectors := self._vectors(pool, in_part=first_report):
                    self._compare(job, pool, vectors)
        for row in rows:
            if not row.announced:
                self._announce(job, row)
        self._finish(job)

    def _add_to_index(self, row: DocumentRow) -> None:
        with self._database.read() as session:
            if (current := session.get(DocumentRow, row.key)) is None:
                return
            document = self._entries.load(session, current, current.collection).document
        vectors = stored_vectors(self._database, self._checker, {row.key: document}, "passages").get(row.key)
        windows = search_rows(
            document, vectors or encode_and_store(self._database, self._checker, row.key, document, "passages")
        )
        # A template is never proposed: it excuses only in its own collection.
        self._index.add(row.key, to_codes(self._coder.sides(windows[:0] if row.role == "template" else windows)))
        if row.announced:
            with self._database.read() as session:
                viewers = seeing(session, row.collection_key)
            # The model has changed, and what was checked since then could not find this document.
            missed = DocumentRow.key.in_(self._neighbours(row, viewers))
            with self._database.write() as session:
                ask(session, missed & (DocumentRow.checked_with == self._index.fingerprint), Need.SETTLE, Priority.BULK)

    def _vectors(self, pool: Pool, *, in_part: bool) -> dict[int, Vectors] | None:
        """After a change of model or method, the quick lane leaves the encoding of a whole class to the slow one."""
        documents, method = {key: entry.document for key, entry in pool.entries.items()}, pool.settings.encoded_for
        vectors = stored_vectors(self._database, self._checker, documents, method)
        missing = [key for key in documents if key not in vectors]
        if self._lane == "quick" and sum(len(documents[key].words) for key in missing) > SMALL_WORDS:
            if not in_part:
                return None
            missing = [key for key in missing if key in pool.checked or pool.entries[key].role == "template"]
        for key in missing:
            vectors[key] = encode_and_store(self._database, self._checker, key, documents[key], method)
        return vectors

    def _compare(self, job: Job, pool: Pool, vectors: dict[int, Vectors]) -> None:
        keys = {entry.id: key for key, entry in pool.entries.items() if key in vectors}
        verdicts = StoredVerdicts(self._database, keys)
        found = self._checker.find(
            [pool.entries[key] for key in pool.checked],
            [pool.entries[key] for key in keys.values()],
            {name: vectors[key] for name, key in keys.items()},
            pool.settings,
            verdicts,
        )
        verdicts.save()
        with self._database.write() as session:
            seen, touched = seen_by(session, job.collection), set()
            for row in held(session, replace(job, documents=tuple(pool.checked))):
                by_source: dict[int, list[Finding]] = defaultdict(list)
                for finding in found[row.id]:
                    by_source[keys[finding.source]].append(finding)
                touched |= save_findings(session, row, by_source, pool.settings, seen)
                row.admitted, row.model, row.checked_with = True, self._checker.name, self._index.fingerprint
            watching = DocumentRow.collection_key.in_(seeing(session, job.collection))
            ask(session, DocumentRow.key.in_(touched - {*job.documents}) & watching, job.need, job.priority)
        publish(self._database, pool.checked, self._entries)

    def _announce(self, job: Job, row: DocumentRow) -> None:
        """Asks again for the reports that this document may change, and that its own check would not lead to."""
        arrives = job.need == Need.CHECK
        with self._database.write() as session:
            session.execute(update(DocumentRow).filter_by(key=row.key).values(admitted=True))
            viewers = seeing(session, job.collection)
            if arrives and row.role == "submission":
                viewers -= seen_by(session, job.collection)
            if arrives and (row.role == "template" or is_whole(session, job.collection)):
                ask(session, DocumentRow.collection_key == job.collection, Need.SETTLE, job.priority)
                viewers.discard(job.collection)
        # Only now that others can find it: of two that arrive at once, at least one sees the other.
        neighbours = self._neighbours(row, viewers)
        with self._database.write() as session:
            ask(session, DocumentRow.key.in_(neighbours), Need.SETTLE, job.priority)
            session.execute(update(DocumentRow).filter_by(key=row.key).values(announced=True))

    def _neighbours(self, row: DocumentRow, collections: set[int]) -> set[int]:
        if collections:
            self._index.refresh()
        return self._index.propose(row.key, collections)

    def _finish(self, job: Job) -> None:
        with self._database.write() as session:
            for row in held(session, job):
                submission = row.role == "submission"
                finish(row, then=Need.SETTLE if submission and job.need == Need.CHECK else Need.NOTHING)
                has_result = not submission or row.report_sha256 is not None
                if row.state == "checking" and row.need != Need.READ and has_result:
                    row.state = "done"
                    record_change(session, row)

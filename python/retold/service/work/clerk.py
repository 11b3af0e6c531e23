"""The work that needs no model: reading files, building reports again, retention, and finishing erasures."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from queue import SimpleQueue
from threading import Thread

from sqlalchemy import select

from retold.archive.database import Database
from retold.archive.documents import keep_reading, load_content
from retold.archive.entries import Entries
from retold.archive.erasure import count_erasures, erase_some
from retold.archive.leases import report_ready
from retold.archive.queue import Job, fail, held
from retold.archive.reports import publish
from retold.archive.retention import expired
from retold.archive.tables import DocumentRow
from retold.documents.reader import Reader, read_text
from retold.errors import UnreadableError
from retold.service.work.loop import STORE_TROUBLE, repeat, take_job

# One round shares its sources' texts, and lets go of them at its end.
REPORTS_IN_A_ROUND = 50

log = logging.getLogger(__name__)


def run_clerk(database: Database, holder: str) -> None:
    with Reader() as reader:
        read = partial(_read, database, reader)
        steps: list[Callable[[], bool]] = [
            partial(take_job, database, "small files", holder, read),
            partial(take_job, database, "files", holder, read),
            partial(_rebuild_reports, database, holder),
            _Eraser(database).step,
        ]
        failures: SimpleQueue[Exception] = SimpleQueue()

        def run(step: Callable[[], bool]) -> None:
            try:
                repeat(step, database.bell)
            except Exception as error:
                failures.put(error)

        for step in steps:
            Thread(target=run, args=[step], daemon=True).start()
        # The process ends with any of its threads, so that the supervisor starts it again.
        raise failures.get()


def _read(database: Database, reader: Reader, job: Job) -> None:
    with database.read() as session:
        rows = held(session, job)
        if not rows:
            return
        content, languages = load_content(session, rows[0]), rows[0].collection.settings.scan_languages
    try:
        if content.suffix is None:
            document = read_text(content.data.decode())
        else:
            document = reader.read(content.data, content.suffix, languages)
    except UnreadableError as error:
        log.info("document %d cannot be read: %s", job.documents[0], error.code)
        with database.write() as session:
            for row in held(session, job):
                fail(session, row, error.code, error.message)
        return
    words = len(document.words)
    with database.write() as session:
        for row in held(session, job):
            keep_reading(session, row, content, document, words)


def _rebuild_reports(database: Database, holder: str) -> bool:
    report_ready(database, holder, None)
    outdated = select(DocumentRow.key).where(DocumentRow.outdated, DocumentRow.holder.is_(None))
    with database.read() as session:
        keys = session.scalars(outdated.order_by(DocumentRow.words).limit(REPORTS_IN_A_ROUND)).all()
    _publish(database, keys, Entries())
    return bool(keys)


def _publish(database: Database, keys: Sequence[int], entries: Entries) -> None:
    try:
        publish(database, keys, entries)
    except STORE_TROUBLE:
        raise
    except Exception:
        if len(keys) > 1:
            for key in keys:
                _publish(database, [key], entries)
            return
        log.exception("the report of document %d failed", keys[0])
        with database.write() as session:
            if row := session.get(DocumentRow, keys[0]):
                fail(session, row, "report_failed", "The report could not be built. Tell the administrator.")


class _Eraser:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._scrubbed: int | None = None

    def step(self) -> bool:
        if erased := erase_some(self._database, expired()):
            log.info("erased %d documents whose time was up", erased)
        with self._database.read() as session:
            erasures = count_erasures(session)
        if erasures != self._scrubbed and self._database.scrub():
            self._scrubbed = erasures
        # Never hurried, so that uploads get their turn.
        return False

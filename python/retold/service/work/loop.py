"""Repeats a worker's step for ever, and decides whose fault a failure is."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from sqlalchemy.exc import OperationalError

from retold.archive.bell import Bell
from retold.archive.database import Database
from retold.archive.leases import MOST_STRIKES, give_back, give_back_all
from retold.archive.queue import Job, Lane, claim, fail, held
from retold.archive.refusals import DiskFullError
from retold.errors import NoEnsembleError

STORE_RETRY_SECONDS = 2

STORE_TROUBLE = (DiskFullError, OperationalError)

log = logging.getLogger(__name__)


def repeat(step: Callable[[], bool], bell: Bell) -> NoReturn:
    """The step says whether it found something to do."""
    while True:
        if not _patiently(step):
            bell.wait()


def take_job(database: Database, lane: Lane, holder: str, do: Callable[[Job], None]) -> bool:
    try:
        job = claim(database, lane, holder)
    except STORE_TROUBLE:
        # The claim may have been committed just before the connection broke, and nobody would ever do that job.
        _patiently(partial(_disown, database, holder))
        raise
    if job is None:
        return False
    began, what = time.monotonic(), f"{job.need.name.lower()} {len(job.documents)} from document {job.documents[0]}"
    try:
        do(job)
    except Exception as error:
        log.exception("%s failed", what)
        _patiently(partial(_blame, database, job, error))
        if isinstance(error, STORE_TROUBLE):
            time.sleep(STORE_RETRY_SECONDS)
    else:
        log.info("%s took %.2f s", what, time.monotonic() - began)
    return True


def _disown(database: Database, holder: str) -> bool:
    with database.write() as session:
        give_back_all(session, holder, strikes=0)
    return True


def _blame(database: Database, job: Job, error: Exception) -> bool:
    with database.write() as session:
        for row in held(session, job):
            if isinstance(error, STORE_TROUBLE):
                give_back(session, row, strikes=0)
            elif isinstance(error, NoEnsembleError):
                fail(session, row, error.code, error.message)
            else:
                # Unlike a kill, this is surely the job's own doing. A second try has each document alone.
                give_back(session, row, strikes=MOST_STRIKES // 2)
    return True


def _patiently(step: Callable[[], bool]) -> bool:
    while True:
        try:
            return step()
        except STORE_TROUBLE:
            log.error("waiting: the disk is full, or the database is busy or out of reach")
            time.sleep(STORE_RETRY_SECONDS)

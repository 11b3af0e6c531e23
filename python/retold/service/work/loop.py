"""Repeats a worker's step for ever, and decides whose fault a failure is."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from sqlalchemy.exc import OperationalError

from retold.archive.database import Database
from retold.archive.leases import MOST_STRIKES, give_back
from retold.archive.queue import Job, Lane, claim, held
from retold.archive.refusals import DiskFullError

# An idle worker looks for work this often. Shorter starts a check sooner, and costs more when nothing happens.
POLL_SECONDS = 0.1
STORE_RETRY_SECONDS = 2

STORE_TROUBLE = (DiskFullError, OperationalError)

log = logging.getLogger(__name__)


def repeat(step: Callable[[], bool]) -> NoReturn:
    """The step says whether it found something to do."""
    while True:
        if not _patiently(step):
            time.sleep(POLL_SECONDS)


def take_job(database: Database, lane: Lane, holder: str, do: Callable[[Job], None]) -> bool:
    job = claim(database, lane, holder)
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


def _blame(database: Database, job: Job, error: Exception) -> bool:
    with database.write() as session:
        for row in held(session, job):
            if isinstance(error, STORE_TROUBLE):
                give_back(session, row, strikes=0)
            else:
                # Unlike a kill, this is surely the job's own doing. A second try has each document alone.
                give_back(session, row, strikes=MOST_STRIKES // 2)
    return True


def _patiently(step: Callable[[], bool]) -> bool:
    while True:
        try:
            return step()
        except STORE_TROUBLE:
            log.error("waiting: the disk is full, or the database is busy")
            time.sleep(STORE_RETRY_SECONDS)

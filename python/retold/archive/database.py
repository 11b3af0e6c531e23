"""The database in a data folder, and its transactions."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.orm import Session

from retold.archive.columns import PAGE_BYTES
from retold.archive.refusals import DiskFullError

FILE_NAME = "retold.sqlite3"
# How long a write waits for its turn before the caller is told to try again.
BUSY_SECONDS = 30
# Emptying the log holds up writers, so it gives way soon and is tried again.
SCRUB_SECONDS = 0.25

_PRAGMAS = (
    f"page_size = {PAGE_BYTES}",
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    f"journal_size_limit = {16 * 1024 * 1024}",
)


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
            hide_parameters=True,
            max_overflow=-1,
        )
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        event.listen(self.engine, "handle_error", _name_full_disk)
        self.writing_engine = self.engine.execution_options(writes=True)
        # SQLite's waiting writers sleep and poll. A lock hands over at once.
        self._turn = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """One snapshot. Keep it short: erased text stays in the log for as long as an older snapshot is open."""
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction, on disk when the block ends. The archive relies on no two running at once."""
        with self._turn, Session(self.writing_engine, expire_on_commit=False) as session, session.begin():
            yield session

    def scrub(self) -> bool:
        """Empties the write-ahead log, which holds earlier versions of pages. False if it must be tried again."""
        try:
            with closing(sqlite3.connect(self.path, timeout=SCRUB_SECONDS)) as connection:
                busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.OperationalError:
            return False
        return not busy

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.folder).free

    def room(self) -> int:
        """The free space, with what erasures have left unused inside the database."""
        with self.engine.connect() as connection:
            unused: int = connection.exec_driver_sql("PRAGMA freelist_count").scalar_one()
        return self.free_bytes() + unused * PAGE_BYTES


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A transaction that began by reading cannot wait for the right to write.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")


def _name_full_disk(context: ExceptionContext) -> None:
    # A quota, or a limit on a file's size, shows as a failed write.
    full = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
    if getattr(context.original_exception, "sqlite_errorcode", None) in full:
        raise DiskFullError

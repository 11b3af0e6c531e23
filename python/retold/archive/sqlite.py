"""An archive in one file of a data folder."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.engine import ExceptionContext

from retold.archive.columns import PAGE_BYTES
from retold.archive.database import BUSY_SECONDS, Database
from retold.archive.file_bell import FileBell
from retold.archive.refusals import DiskFullError

FILE_NAME = "retold.sqlite3"
LOCK_NAME = "use.lock"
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


class Sqlite(Database):
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
            hide_parameters=True,
            max_overflow=-1,
        )
        event.listen(engine, "connect", _configure)
        event.listen(engine, "begin", _begin)
        event.listen(engine, "handle_error", _name_full_disk)
        super().__init__(str(self.path), engine, engine.execution_options(writes=True))
        self.bell = FileBell(folder / LOCK_NAME)

    def scrub(self) -> bool:
        """Empties the write-ahead log, which holds earlier versions of pages."""
        try:
            with closing(sqlite3.connect(self.path, timeout=SCRUB_SECONDS)) as connection:
                busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.OperationalError:
            return False
        return not busy

    def size(self) -> int:
        return self.path.stat().st_size

    def room(self) -> int:
        """The free space, with what erasures have left unused inside the database."""
        with self.engine.connect() as connection:
            unused: int = connection.exec_driver_sql("PRAGMA freelist_count").scalar_one()
        return shutil.disk_usage(self.folder).free + unused * PAGE_BYTES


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

"""Backs an archive up to one file, restores it from one, and moves it to PostgreSQL. A backup is always SQLite."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.exc import DatabaseError

from retold.archive.copying import copy_archive
from retold.archive.database import Database
from retold.archive.feed import repeat_feed
from retold.archive.folder import hold_folder, require_database
from retold.archive.leases import end_all_leases
from retold.archive.migrating import first_line, migrate
from retold.archive.postgres import Postgres
from retold.archive.sqlite import FILE_NAME, Sqlite
from retold.archive.tables import TenantRow
from retold.errors import RetoldError


def back_up(database: Database, target: Path) -> None:
    """Copies one moment of the archive, while the service goes on. The file appears whole or not at all."""
    if target.exists():
        raise RetoldError("backup_exists", f"{target} exists already. Name a new file.")
    with (
        _failing_as("backup_failed", f"The backup could not be written to {target}"),
        tempfile.TemporaryDirectory(dir=target.parent) as scratch,
    ):
        copy = Path(scratch, FILE_NAME)
        copy.touch(mode=0o600)
        if isinstance(database, Sqlite):
            with closing(sqlite3.connect(database.path)) as connection:
                connection.execute("VACUUM INTO ?", [str(copy)])
        else:
            with Sqlite(copy.parent) as empty:
                migrate(empty)
                with empty.write() as session:
                    copy_archive(database, session)
        _move_into_place(copy, target)


def restore(backup: Path, target: Path | Postgres, *, replace: bool) -> None:
    """What is in the folder or the database stays untouched until the backup has proved sound."""
    with _failing_as("restore_failed", f"{backup} cannot be restored"):
        if isinstance(target, Postgres):
            with tempfile.TemporaryDirectory() as scratch, _unpacked(backup, Path(scratch, "restoring")) as source:
                _fill(target, source, refusal=None if replace else "Add --replace to overwrite it.")
            return
        with hold_folder(target, alone=True):
            if (target / FILE_NAME).exists() and not replace:
                raise RetoldError("archive_exists", f"{target} has an archive already. Add --replace to overwrite it.")
            with _unpacked(backup, target / "restoring") as source:
                source.engine.dispose()
                for ending in ("-wal", "-shm"):
                    (target / (FILE_NAME + ending)).unlink(missing_ok=True)
                _move_into_place(source.path, target / FILE_NAME)


def move(folder: Path, target: Postgres) -> int:
    """All or nothing. The folder stays as it is, and callers notice no change. Returns the number of documents."""
    require_database(folder)
    with hold_folder(folder, alone=True), Sqlite(folder) as source, _failing_as("move_failed", "Nothing was moved"):
        migrate(source)
        return _fill(target, source, refusal="Name an empty database.")


def _fill(target: Postgres, source: Sqlite, refusal: str | None) -> int:
    migrate(target)
    with target.write() as session:
        target.take_over(session)
        if refusal and session.scalar(select(TenantRow.key).limit(1)):
            raise RetoldError("archive_exists", f"{target.name} has an archive already. {refusal}")
        return copy_archive(source, session)


@contextmanager
def _unpacked(backup: Path, scratch: Path) -> Iterator[Sqlite]:
    """A copy that is sound, up to date, and ready for callers who have seen later changes."""
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        scratch.mkdir(mode=0o700)
        copy = shutil.copyfile(backup, scratch / FILE_NAME)
        copy.chmod(0o600)
        _verify(copy)
        with Sqlite(scratch) as database:
            migrate(database)
            with database.write() as session:
                repeat_feed(session)
                end_all_leases(session)
            yield database
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _failing_as(code: str, sentence: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise RetoldError(code, f"{sentence}: {first_line(error)}.") from None
    except (OSError, sqlite3.Error) as error:
        raise RetoldError(code, f"{sentence}: {getattr(error, 'strerror', None) or error}.") from None


def _verify(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not {"alembic_version", "tenants", "documents"} <= tables:
        raise sqlite3.DatabaseError("it is not a backup of Retold")


def _move_into_place(source: Path, target: Path) -> None:
    _flush(source)
    source.replace(target)
    _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

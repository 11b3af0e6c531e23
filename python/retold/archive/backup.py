"""Backs the archive up to one file, and restores it from one."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from retold.archive.database import FILE_NAME, Database
from retold.archive.feed import repeat_feed
from retold.archive.folder import hold_folder, migrate, require_database
from retold.archive.leases import end_lease
from retold.archive.tables import WorkerRow
from retold.errors import RetoldError


def back_up(folder: Path, target: Path) -> None:
    """Copies one moment of the archive, while the service goes on. The file appears whole or not at all."""
    require_database(folder)
    if target.exists():
        raise RetoldError("backup_exists", f"{target} exists already. Name a new file.")
    try:
        with hold_folder(folder, alone=False), tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            copy = Path(scratch, FILE_NAME)
            copy.touch(mode=0o600)
            with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
                connection.execute("VACUUM INTO ?", [str(copy)])
            _move_into_place(copy, target)
    except (OSError, sqlite3.Error) as error:
        raise RetoldError("backup_failed", f"The backup could not be written to {target}: {_cause(error)}.") from None


def restore(backup: Path, folder: Path, *, replace: bool) -> None:
    """What is in the folder stays untouched until the backup has proved sound."""
    with hold_folder(folder, alone=True):
        if (folder / FILE_NAME).exists() and not replace:
            raise RetoldError("archive_exists", f"{folder} has an archive already. Add --replace to overwrite it.")
        scratch = folder / "restoring"
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            scratch.mkdir(mode=0o700)
            copy = shutil.copyfile(backup, scratch / FILE_NAME)
            copy.chmod(0o600)
            _verify(copy)
            with Database(scratch) as database:
                migrate(database)
                with database.write() as session:
                    repeat_feed(session)
                    for holder in session.scalars(select(WorkerRow.id)).all():
                        end_lease(session, holder, crashed=False)
            for ending in ("-wal", "-shm"):
                (folder / (FILE_NAME + ending)).unlink(missing_ok=True)
            _move_into_place(copy, folder / FILE_NAME)
        except (OSError, sqlite3.Error) as error:
            raise RetoldError("restore_failed", f"{backup} cannot be restored: {_cause(error)}.") from None
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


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


def _cause(error: Exception) -> str:
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)

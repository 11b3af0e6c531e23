"""Opens a data folder: makes it private, keeps a restore away, and brings its database up to date."""

import fcntl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock
from sqlalchemy.exc import DatabaseError

from retold.archive.database import FILE_NAME, Database
from retold.errors import RetoldError


@contextmanager
def open_folder(folder: Path, *, create: bool = True) -> Iterator[Database]:
    if not create:
        require_database(folder)
    with hold_folder(folder, alone=False), Database(folder) as database:
        with FileLock(folder / "migration.lock"):
            if not database.path.exists():
                database.path.touch(mode=0o600)
            migrate(database)
        yield database


def require_database(folder: Path) -> None:
    if not (folder / FILE_NAME).exists():
        raise RetoldError("no_archive", f"There is no archive in {folder}. Name its folder with --data-dir.")


@contextmanager
def hold_folder(folder: Path, *, alone: bool) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context((folder / "use.lock").open("a"))
            fcntl.flock(lock, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            user = "a running service. Stop it first" if alone else "a restore. Wait for it to end"
            raise RetoldError("folder_in_use", f"{folder} is in use by {user}.") from None
        except OSError as error:
            raise RetoldError("bad_folder", f"{folder} cannot be used for the data: {error.strerror}.") from None
        yield


def migrate(database: Database) -> None:
    config = Config()
    config.set_main_option("script_location", "retold.archive:migrations")
    try:
        with database.writing_engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except CommandError:
        raise RetoldError("newer_archive", "The archive was made by a newer Retold. Install that version.") from None
    except DatabaseError as error:
        raise RetoldError("bad_archive", f"{database.path} cannot be opened: {error.orig}.") from None

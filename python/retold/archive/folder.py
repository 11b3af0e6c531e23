"""Opens a data folder: makes it private, keeps a restore away, and brings its database up to date."""

import fcntl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock

from retold.archive.migrating import migrate
from retold.archive.sqlite import FILE_NAME, LOCK_NAME, Sqlite
from retold.errors import RetoldError


@contextmanager
def open_folder(database: Sqlite, *, create: bool = True) -> Iterator[None]:
    if not create:
        require_database(database.folder)
    with hold_folder(database.folder, alone=False):
        with FileLock(database.folder / "migration.lock"):
            if not database.path.exists():
                database.path.touch(mode=0o600)
            migrate(database)
        yield


def require_database(folder: Path) -> None:
    if not (folder / FILE_NAME).exists():
        raise RetoldError("no_archive", f"There is no archive in {folder}. Name its folder with --data-dir.")


@contextmanager
def hold_folder(folder: Path, *, alone: bool) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context((folder / LOCK_NAME).open("a"))
            fcntl.flock(lock, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            user = "a running service. Stop it first" if alone else "a restore or a move. Wait for it to end"
            raise RetoldError("folder_in_use", f"{folder} is in use by {user}.") from None
        except OSError as error:
            raise RetoldError("bad_folder", f"{folder} cannot be used for the data: {error.strerror}.") from None
        yield

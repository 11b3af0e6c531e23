"""Opens the database, and the bell, that the configuration names."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from retold.archive.database import Database
from retold.archive.sqlite import Sqlite
from retold.service.configuration import Configuration


def connect(configuration: Configuration) -> Database:
    """Nothing is reached until it is used. A process imports only the clients that it needs."""
    database: Database
    if configuration.database_url:
        from retold.archive.postgres import Postgres

        database = Postgres(configuration.database_url)
    else:
        database = Sqlite(configuration.data_dir)
    if configuration.redis_url:
        from retold.archive.redis_bell import RedisBell

        database.bell = RedisBell(configuration.redis_url)
    return database


@contextmanager
def open_store(configuration: Configuration, *, create: bool = True) -> Iterator[Database]:
    """For a command's start: the database answers, and its tables are up to date."""
    from retold.archive.folder import open_folder
    from retold.archive.migrating import migrate

    with ExitStack() as stack:
        database = stack.enter_context(connect(configuration))
        if isinstance(database, Sqlite):
            stack.enter_context(open_folder(database, create=create))
        else:
            migrate(database)
        yield database

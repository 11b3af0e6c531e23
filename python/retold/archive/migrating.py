"""Brings a database's tables up to date."""

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.exc import DatabaseError

from retold.archive.database import Database
from retold.errors import RetoldError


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
        raise RetoldError("bad_archive", f"{database.name} cannot be opened: {first_line(error)}.") from None


def first_line(error: DatabaseError) -> str:
    """The database's own words. Later lines may quote a row."""
    return str(error.orig).partition("\n")[0].rstrip(".")

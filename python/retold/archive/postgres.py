"""An archive in PostgreSQL, which several machines can reach."""

from functools import partial
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, create_engine, event, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from retold.archive.database import BUSY_SECONDS, Database
from retold.archive.refusals import DiskFullError
from retold.errors import RetoldError

# The advisory lock that writers take in turn. Any number would do: this one spells the name.
WRITE_LOCK = int.from_bytes(b"retold")
APPLICATION = "retold"

# Unless the URL says otherwise. Without these, a machine that vanishes holds up its peers for hours.
_CONNECTING = {"connect_timeout": 10, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
_WRITING = f"""
    SET LOCAL lock_timeout = '{BUSY_SECONDS}s';
    SET LOCAL idle_in_transaction_session_timeout = '{BUSY_SECONDS}s';
    SELECT pg_advisory_xact_lock({WRITE_LOCK})
"""


class Postgres(Database):
    def __init__(self, url: str) -> None:
        options: dict[str, Any] = _CONNECTING | _parse(url) | {"application_name": APPLICATION}
        engine = create_engine(
            "postgresql+psycopg://",
            creator=partial(psycopg.connect, **options),
            isolation_level="REPEATABLE READ",
            hide_parameters=True,
            max_overflow=-1,
            pool_pre_ping=True,
        )
        event.listen(engine, "begin", _begin)
        event.listen(engine, "handle_error", _name_trouble)
        # A writer must see what was committed while it waited for its turn.
        self.unlocked_engine = engine.execution_options(isolation_level="READ COMMITTED")
        name = f"The database {options.get('dbname', '')} on {options.get('host', 'this machine')}"
        super().__init__(name, engine, self.unlocked_engine.execution_options(writes=True))

    def scrub(self) -> bool:
        """Autovacuum does what can be done."""
        return True

    def size(self) -> int:
        with self.read() as session:
            return int(session.execute(text("SELECT pg_database_size(current_database())")).scalar_one())

    def room(self) -> None:
        return None

    def take_over(self, session: Session) -> None:
        """Lets this write last for as long as it takes, if no service is using the database."""
        others = text(
            "SELECT count(*) FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()"
        )
        if session.scalar(others, {"name": APPLICATION}):
            raise RetoldError("database_in_use", f"{self.name} is in use by a running service. Stop it first.")
        session.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0"))


def _parse(url: str) -> dict[str, Any]:
    # libpq's own complaint would quote the password.
    try:
        options = conninfo_to_dict(url) if url.startswith(("postgresql://", "postgres://")) else None
    except psycopg.Error:
        options = None
    # An @ in a password makes the rest of it pass for the host.
    if options is None or "@" in str(options.get("host")):
        raise RetoldError(
            "bad_url",
            "The address of the database must look like postgresql://user:password@host:5432/name,"
            " with any @, / or % in the password written as %40, %2F or %25.",
        )
    return options


def _begin(connection: Connection) -> None:
    if connection.get_execution_options().get("writes"):
        connection.exec_driver_sql(_WRITING)


def _name_trouble(context: ExceptionContext) -> None:
    error = context.original_exception
    if isinstance(error, psycopg.errors.DiskFull):
        raise DiskFullError
    # Neither is the fault of the document at hand: the server hung up, or has become a standby.
    if not context.is_pre_ping and (context.is_disconnect or isinstance(error, psycopg.errors.ReadOnlySqlTransaction)):
        context.is_disconnect = True
        if isinstance(error, psycopg.Error):
            raise OperationalError(None, None, error)

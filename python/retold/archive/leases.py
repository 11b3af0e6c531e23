"""Takes documents back from workers that stopped, so that none is lost and none stops workers for ever."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from retold.archive.columns import now
from retold.archive.database import Database
from retold.archive.needs import RUNNING
from retold.archive.queue import fail
from retold.archive.tables import DocumentRow, Need, WorkerRow

# Shorter recovers sooner when a whole service is killed; longer forgives a machine that stalls.
LEASE_SECONDS = 15
# A kill from outside looks the same as one that the document caused, so it takes this many in a row to fail it.
MOST_STRIKES = 8


def renew(session: Session, roles: Mapping[str, str]) -> None:
    until = _now(session) + timedelta(seconds=LEASE_SECONDS)
    for holder, role in roles.items():
        session.merge(WorkerRow(id=holder, role=role, until=until))


def report_ready(database: Database, holder: str, fingerprint: str | None) -> bool:
    """False while another worker runs a different model: neither would find the other's documents."""
    with database.read() as session:
        if not session.scalar(select(~WorkerRow.ready).where(WorkerRow.id == holder)):
            return True
    with database.write(ring=False) as session:
        if fingerprint and session.scalar(select(WorkerRow.id).where(WorkerRow.fingerprint != fingerprint).limit(1)):
            return False
        if row := session.get(WorkerRow, holder):
            row.ready, row.fingerprint = True, fingerprint
    return True


def end_lease(session: Session, holder: str, *, crashed: bool) -> None:
    session.execute(delete(WorkerRow).filter_by(id=holder))
    give_back_all(session, holder, strikes=int(crashed))


def end_all_leases(session: Session) -> None:
    for holder in session.scalars(select(WorkerRow.id)).all():
        end_lease(session, holder, crashed=False)


def give_back_all(session: Session, holder: str, *, strikes: int) -> None:
    for row in session.scalars(select(DocumentRow).where(RUNNING, DocumentRow.holder == holder)).all():
        give_back(session, row, strikes=strikes)


def sweep(session: Session) -> None:
    session.execute(delete(WorkerRow).where(WorkerRow.until < _now(session)))
    abandoned = select(DocumentRow).where(RUNNING, DocumentRow.holder.not_in(select(WorkerRow.id)))
    for row in session.scalars(abandoned).all():
        give_back(session, row, strikes=1)


def give_back(session: Session, row: DocumentRow, *, strikes: int) -> None:
    row.strikes += strikes
    if row.strikes >= MOST_STRIKES:
        message = "The check of this document broke off every time that it was tried. Tell the service's administrator."
        fail(session, row, "check_crashed", message)
    else:
        row.holder, row.need, row.doing = None, max(row.need, row.doing), Need.NOTHING


def live_roles(session: Session) -> list[str]:
    return list(session.scalars(select(WorkerRow.role).where(WorkerRow.ready, WorkerRow.until >= _now(session))))


def _now(session: Session) -> datetime:
    """Machines' clocks differ, so leases go by the database's."""
    if session.get_bind().dialect.name == "sqlite":
        return now()
    moment: datetime = session.execute(select(func.clock_timestamp())).scalar_one()
    return moment.astimezone(UTC)

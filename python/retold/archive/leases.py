"""Takes documents back from workers that stopped, so that none is lost and none stops workers for ever."""

from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from retold.archive.columns import now
from retold.archive.needs import RUNNING
from retold.archive.queue import fail
from retold.archive.tables import DocumentRow, Need, WorkerRow

# Shorter recovers sooner when a whole service is killed; longer forgives a machine that stalls.
LEASE_SECONDS = 15
# A kill from outside looks the same as one that the document caused, so it takes this many in a row to fail it.
MOST_STRIKES = 8


def renew(session: Session, roles: Mapping[str, str]) -> None:
    for holder, role in roles.items():
        session.merge(WorkerRow(id=holder, role=role, until=now() + timedelta(seconds=LEASE_SECONDS)))


def end_lease(session: Session, holder: str, *, crashed: bool) -> None:
    session.execute(delete(WorkerRow).filter_by(id=holder))
    for row in session.scalars(select(DocumentRow).where(RUNNING, DocumentRow.holder == holder)).all():
        give_back(session, row, strikes=int(crashed))


def sweep(session: Session) -> None:
    session.execute(delete(WorkerRow).where(WorkerRow.until < now()))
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
    return list(session.scalars(select(WorkerRow.role).where(WorkerRow.ready, WorkerRow.until >= now())))

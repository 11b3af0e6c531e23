"""Joins and leaves the archive that tenants may share."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from retold.archive.needs import COMPARABLE, Which, ask
from retold.archive.tables import CollectionRow, DocumentRow, Need, Priority, TenantRow
from retold.archive.visibility import withdraw_findings


def set_sharing(session: Session, tenant: int, shares: bool) -> None:
    row = session.get_one(TenantRow, tenant)
    if row.shares == shares:
        return
    row.shares = shares
    if shares:
        collections = select(CollectionRow.key).filter_by(tenant_key=tenant)
        announce(session, DocumentRow.collection_key.in_(collections.where(CollectionRow.joins_archive)))
        users = DocumentRow.collection_key.in_(collections.where(CollectionRow.uses_archive))
        ask(session, users, Need.SETTLE, Priority.BULK)
    else:
        withdraw_findings(session, tenant)


def announce(session: Session, which: Which) -> None:
    """Has these documents taken for new arrivals, so that the reports which they touch are updated."""
    session.execute(update(DocumentRow).where(which, COMPARABLE).values(announced=False))
    ask(session, which, Need.INDEX, Priority.BULK)

"""Erases documents. All that holds or derives from a document's text hangs on its row, and goes with it."""

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from retold.archive.feed import record_change
from retold.archive.lookup import written_by
from retold.archive.needs import Which, ask, outdate
from retold.archive.tables import CollectionRow, DismissalRow, DocumentRow, FindingsRow, Need, TenantRow
from retold.archive.visibility import is_whole

ERASED_PERSON = "~erased"


def erase_documents(session: Session, which: Which) -> None:
    for row in session.scalars(select(DocumentRow).where(which)).all():
        record_change(session, row)
        naming = (DismissalRow.source == row.id) & _in_tenant(row.tenant_key)
        outdate(session, DocumentRow.key.in_(select(DismissalRow.document_key).where(naming)))
        session.execute(delete(DismissalRow).where(naming))
    remove(session, which)


def erase_collection(session: Session, tenant: int, collection_id: str) -> None:
    if key := session.scalar(select(CollectionRow.key).filter_by(tenant_key=tenant, id=collection_id)):
        erase_documents(session, DocumentRow.collection_key == key)
        session.execute(delete(CollectionRow).filter_by(key=key))


def erase_author(session: Session, tenant: int, author_id: str) -> None:
    erase_documents(session, written_by(tenant, author_id))
    # What they set aside as staff stays set aside: others' scores must not rise because a teacher left.
    theirs = dismissed_by(tenant, author_id)
    outdate(session, DocumentRow.key.in_(select(DismissalRow.document_key).where(theirs)))
    session.execute(update(DismissalRow).where(theirs).values(by=ERASED_PERSON))


def remove(session: Session, which: Which) -> None:
    """Deletes the rows, and asks again for the reports that they had a part in."""
    outdate(session, citing(which))
    ask(session, citing(which), Need.SETTLE)
    homes = session.execute(select(DocumentRow.tenant_key, DocumentRow.collection_key).where(which).distinct()).all()
    session.execute(delete(DocumentRow).where(which).execution_options(synchronize_session="fetch"))
    for tenant, collection in homes:
        session.execute(update(TenantRow).filter_by(key=tenant).values(erasures=TenantRow.erasures + 1))
        session.get_one(CollectionRow, collection).index_version += 1
        if is_whole(session, collection):
            ask(session, DocumentRow.collection_key == collection, Need.SETTLE)


def citing(which: Which) -> Which:
    """The documents whose reports have one of these as a source."""
    sources = select(DocumentRow.key).where(which).correlate(None)
    return DocumentRow.key.in_(select(FindingsRow.document_key).where(FindingsRow.source_key.in_(sources)))


def dismissed_by(tenant: int, person: str) -> Which:
    return (DismissalRow.by == person) & _in_tenant(tenant)


def count_erasures(session: Session) -> int:
    return session.scalar(select(func.sum(TenantRow.erasures))) or 0


def _in_tenant(tenant: int) -> Which:
    owner = select(DocumentRow.tenant_key).where(DocumentRow.key == DismissalRow.document_key).correlate(DismissalRow)
    return owner.scalar_subquery() == tenant

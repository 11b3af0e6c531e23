"""Erases documents. All that holds or derives from a document's text hangs on its row, and goes with it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from retold.archive.database import Database
from retold.archive.feed import record_changes
from retold.archive.lookup import written_by
from retold.archive.needs import Which, ask, outdate
from retold.archive.tables import CollectionRow, DismissalRow, DocumentRow, FindingsRow, Need, TenantRow
from retold.archive.visibility import is_whole

ERASED_PERSON = "~erased"
# In one transaction. More ends sooner; fewer lets uploads in between, and needs less room for the log.
ERASED_AT_ONCE = 50
# Between two of them. A writer in another process asks for its turn only this often.
PAUSE_SECONDS = 0.1


def erase_some(database: Database, which: Which) -> int:
    """Erases a few of these documents, and says how many."""
    some = select(DocumentRow.key).where(which).limit(ERASED_AT_ONCE)
    with database.read() as session:
        if session.scalar(some) is None:
            return 0
    with database.write() as session:
        keys = session.scalars(some).all()
        erase_documents(session, DocumentRow.key.in_(keys))
    return len(keys)


def erase_documents(session: Session, which: Which) -> None:
    rows = session.scalars(select(DocumentRow).where(which)).all()
    record_changes(session, rows)
    for tenant in {row.tenant_key for row in rows}:
        naming = DismissalRow.source.in_([row.id for row in rows if row.tenant_key == tenant]) & _in_tenant(tenant)
        outdate(session, DocumentRow.key.in_(select(DismissalRow.document_key).where(naming)))
        session.execute(delete(DismissalRow).where(naming))
    remove(session, which)


def erase_collection(database: Database, tenant: int, collection_id: str) -> None:
    named = (CollectionRow.tenant_key == tenant) & (CollectionRow.id == collection_id)
    with _after_erasing(database, DocumentRow.collection_key.in_(select(CollectionRow.key).where(named))) as session:
        session.execute(delete(CollectionRow).where(named))


def erase_author(database: Database, tenant: int, author_id: str) -> None:
    with _after_erasing(database, written_by(tenant, author_id)) as session:
        # What they set aside as staff stays set aside: others' scores must not rise because a teacher left.
        theirs = dismissed_by(tenant, author_id)
        outdate(session, DocumentRow.key.in_(select(DismissalRow.document_key).where(theirs)))
        session.execute(update(DismissalRow).where(theirs).values(by=ERASED_PERSON))


@contextmanager
def _after_erasing(database: Database, which: Which) -> Iterator[Session]:
    """A transaction in which none of these documents is left, even if one has just arrived."""
    while erase_some(database, which) == ERASED_AT_ONCE:
        time.sleep(PAUSE_SECONDS)
    with database.write() as session:
        erase_documents(session, which)
        yield session
    database.scrub()


def remove(session: Session, which: Which) -> None:
    """Deletes the rows, and asks again for the reports that they had a part in."""
    outdate(session, citing(which))
    ask(session, citing(which), Need.SETTLE)
    homes = session.execute(select(DocumentRow.tenant_key, DocumentRow.collection_key).where(which).distinct()).all()
    session.execute(delete(DocumentRow).where(which).execution_options(synchronize_session="fetch"))
    for tenant, collection in homes:
        session.execute(update(TenantRow).filter_by(key=tenant).values(erasures=TenantRow.erasures + 1))
        session.get_one(CollectionRow, collection).erasures += 1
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

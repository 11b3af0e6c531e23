"""Erases documents when their time is up."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from retold.archive.columns import now
from retold.archive.database import Database
from retold.archive.erasure import erase_documents
from retold.archive.tables import DocumentRow
from retold.settings import Settings

# More at once ends sooner; fewer lets uploads in between.
ERASED_AT_ONCE = 50


def expiry(row: DocumentRow, settings: Settings) -> datetime | None:
    return (row.handed_in or row.received) + timedelta(days=settings.keep_days) if settings.keep_days else None


def erase_expired(database: Database) -> int:
    """Erases some of the documents that are due, and says how many."""
    with database.read() as session:
        if not _due(session):
            return 0
    with database.write() as session:
        keys = _due(session)
        erase_documents(session, DocumentRow.key.in_(keys))
    return len(keys)


def _due(session: Session) -> list[int]:
    # Without its template, a class would be flagged for the text that it was given.
    other = aliased(DocumentRow)
    in_use = select(other.key).where(other.collection_key == DocumentRow.collection_key, other.role == "submission")
    due = select(DocumentRow.key).where(
        DocumentRow.expires <= now(), (DocumentRow.role != "template") | ~in_use.exists()
    )
    return list(session.scalars(due.limit(ERASED_AT_ONCE)))

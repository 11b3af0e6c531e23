"""When a document's time is up."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import aliased

from retold.archive.columns import now
from retold.archive.needs import Which
from retold.archive.tables import DocumentRow
from retold.settings import Settings

_other = aliased(DocumentRow)
# Without its template, a class would be flagged for the text that it was given.
_SPARED = (DocumentRow.role == "template") & (
    select(_other.key).where(_other.collection_key == DocumentRow.collection_key, _other.role == "submission").exists()
)


def expiry(row: DocumentRow, settings: Settings) -> datetime | None:
    return (row.handed_in or row.received) + timedelta(days=settings.keep_days) if settings.keep_days else None


def expired() -> Which:
    return (DocumentRow.expires <= now()) & ~_SPARED

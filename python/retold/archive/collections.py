"""Collections and their settings."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from retold.archive.documents import read_again
from retold.archive.needs import ask, outdate
from retold.archive.reports import FINDING_SETTINGS
from retold.archive.retention import expiry
from retold.archive.sharing import announce
from retold.archive.tables import CollectionRow, DocumentRow, Need
from retold.archive.visibility import withdraw_findings
from retold.settings import Settings


def put_collection(session: Session, tenant: int, collection_id: str, settings: Settings) -> CollectionRow:
    row = session.scalar(select(CollectionRow).filter_by(tenant_key=tenant, id=collection_id))
    before = row.settings if row else settings
    row = row or CollectionRow(tenant_key=tenant, id=collection_id)
    row.stored_settings = settings.model_dump()
    row.uses_archive, row.joins_archive = settings.compare_with == "archive", settings.join_archive
    session.add(row)
    session.flush()
    if changed := {name for name, value in settings if value != getattr(before, name)}:
        _follow(session, row, changed)
    return row


def is_settled(session: Session, collection: CollectionRow) -> bool:
    """Whether the reports will stay as they are until something else is sent."""
    busy = (DocumentRow.need >= Need.SETTLE) | (DocumentRow.doing >= Need.SETTLE) | DocumentRow.outdated
    return not session.scalar(
        select(DocumentRow.key).where(DocumentRow.collection_key == collection.key, busy).limit(1)
    )


def _follow(session: Session, collection: CollectionRow, changed: set[str]) -> None:
    settings, members = collection.settings, DocumentRow.collection_key == collection.key
    outdate(session, members)
    if changed & {*FINDING_SETTINGS, "compare_with"}:
        ask(session, members, Need.SETTLE)
    if changed & {"compare_with", "join_archive"}:
        withdraw_findings(session, collection.tenant_key)
    if "join_archive" in changed and settings.join_archive:
        announce(session, members)
    if "keep_days" in changed:
        for row in session.scalars(select(DocumentRow).where(members)).all():
            row.expires = expiry(row, settings)
    if "scan_languages" in changed:
        affected = DocumentRow.scanned | (DocumentRow.state == "failed") | (DocumentRow.doing == Need.READ)
        for row in session.scalars(select(DocumentRow).where(members, affected)).all():
            read_again(session, row)

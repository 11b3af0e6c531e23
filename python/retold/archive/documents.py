"""Takes documents in, and keeps what was read of them."""

import hashlib
import secrets
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from retold.archive.columns import now
from retold.archive.erasure import citing, remove
from retold.archive.feed import record_change
from retold.archive.lookup import called, find_collection
from retold.archive.needs import ask, outdate
from retold.archive.queue import finish
from retold.archive.retention import expiry
from retold.archive.tables import (
    AuthorRow,
    CollectionRow,
    DismissalRow,
    DocumentRow,
    FileRow,
    FindingsRow,
    Need,
    Priority,
    TextRow,
)
from retold.detection.entry import Role
from retold.documents.document import Document


@dataclass
class Content:
    data: bytes = field(repr=False)
    suffix: str | None
    """None if the data is a text in UTF-8 rather than a file."""
    sha256: str = field(init=False)

    def __post_init__(self) -> None:
        self.sha256 = hashlib.sha256(self.data).hexdigest()


@dataclass(frozen=True)
class Particulars:
    collection: str
    role: Role
    authors: frozenset[str]
    work: str | None
    handed_in: datetime | None


def particulars_of(row: DocumentRow) -> Particulars:
    return Particulars(row.collection.id, row.role, frozenset(a.id for a in row.authors), row.work, row.handed_in)


def put_document(
    session: Session, tenant: int, document_id: str, content: Content, particulars: Particulars, priority: Priority
) -> DocumentRow:
    collection = find_collection(session, tenant, particulars.collection)
    old = session.scalar(select(DocumentRow).where(called(tenant, document_id)))
    same_content = old is not None and (old.sha256, old.suffix) == (content.sha256, content.suffix)
    if old is not None and same_content and (old.collection_key, old.role) == (collection.key, particulars.role):
        if particulars != particulars_of(old):
            _redescribe(session, old, particulars)
        return old
    return _store(session, collection, document_id, content, particulars, priority, old, same_text=same_content)


def read_again(session: Session, row: DocumentRow) -> None:
    row.need, row.priority, row.strikes, row.queued = Need.READ, Priority.NORMAL, 0, now()
    if row.state != "queued":
        row.state, row.error_code, row.error_message = "queued", None, None
        record_change(session, row)


def load_content(session: Session, row: DocumentRow) -> Content:
    if file := session.get(FileRow, row.key):
        return Content(file.data, row.suffix)
    return Content(load_text(session, row.key).text.encode(), None)


def load_text(session: Session, key: int) -> Document:
    return Document.model_validate_json(session.get_one(TextRow, key).data)


def keep_reading(session: Session, row: DocumentRow, content: Content, document: Document, words: int) -> None:
    """Stores what was read, and passes the document on to be checked."""
    data = document.model_dump_json().encode()
    stored = session.get(TextRow, row.key)
    if stored is not None and stored.data != data:
        same_text = Document.model_validate_json(stored.data).text == document.text
        received, expires, priority = row.received, row.expires, Priority(row.priority)
        row = _store(session, row.collection, row.id, content, particulars_of(row), priority, row, same_text=same_text)
        row.received, row.expires, row.need, stored = received, expires, Need.NOTHING, None
    if stored is None:
        session.add(TextRow(document_key=row.key, data=data))
    if row.suffix is None:
        session.execute(delete(FileRow).filter_by(document_key=row.key))
    row.words = words
    row.scanned = any(notice.code in ("ocr", "poor_ocr") for notice in document.notices)
    finish(row, then=Need.CHECK)


def _store(
    session: Session,
    collection: CollectionRow,
    document_id: str,
    content: Content,
    particulars: Particulars,
    priority: Priority,
    old: DocumentRow | None,
    *,
    same_text: bool,
) -> DocumentRow:
    row = DocumentRow(
        tenant_key=collection.tenant_key,
        id=document_id,
        role=particulars.role,
        received=now(),
        salt=secrets.token_hex(16),
        suffix=content.suffix,
        sha256=content.sha256,
        size=len(content.data),
        need=Need.READ,
        priority=priority,
    )
    dismissals = []
    if old is not None:
        row.report_version = old.report_version
        if same_text:
            columns = (DismissalRow.source, DismissalRow.start, DismissalRow.end, DismissalRow.by, DismissalRow.at)
            dismissals = list(session.execute(select(*columns).filter_by(document_key=old.key)).mappings())
        remove(session, DocumentRow.key == old.key)
    row.collection = collection
    _describe(row, particulars)
    session.add(row)
    session.flush()
    session.add(FileRow(document_key=row.key, data=content.data))
    session.add_all(DismissalRow(document_key=row.key, **dismissal) for dismissal in dismissals)
    record_change(session, row)
    return row


def _describe(row: DocumentRow, particulars: Particulars) -> None:
    known = {author.id: author for author in row.authors}
    row.authors = [known.get(author) or AuthorRow(id=author) for author in sorted(particulars.authors)]
    row.work, row.handed_in = particulars.work, particulars.handed_in
    row.expires = expiry(row, row.collection.settings)


def _redescribe(session: Session, row: DocumentRow, particulars: Particulars) -> None:
    new_work = row.work != particulars.work
    _describe(row, particulars)
    outdate(session, (DocumentRow.key == row.key) | citing(DocumentRow.key == row.key))
    if new_work:
        ask(session, citing(DocumentRow.key == row.key), Need.SETTLE)
        ask(session, DocumentRow.key == row.key, Need.CHECK)
        row.announced = False
        if row.work is not None:
            drafts = select(DocumentRow.key).filter_by(tenant_key=row.tenant_key, work=row.work)
            between = FindingsRow.document_key.in_(drafts) & FindingsRow.source_key.in_(drafts)
            session.execute(delete(FindingsRow).where(between))
        ask(session, DocumentRow.key == row.key, Need.INDEX)
    record_change(session, row)

"""Finds a tenant's things by the caller's ids."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from retold.archive.needs import Which
from retold.archive.refusals import MissingError
from retold.archive.tables import AuthorRow, CollectionRow, DocumentRow


def find_collection(session: Session, tenant: int, collection_id: str) -> CollectionRow:
    row = session.scalar(select(CollectionRow).filter_by(tenant_key=tenant, id=collection_id))
    if row is None:
        raise MissingError("collection_not_found", "There is no such collection. Send its settings first.")
    return row


def find_document(session: Session, tenant: int, document_id: str) -> DocumentRow:
    row = session.scalar(select(DocumentRow).where(called(tenant, document_id)))
    if row is None:
        raise MissingError("document_not_found", "There is no such document. It was never sent, or it was erased.")
    return row


def called(tenant: int, document_id: str) -> Which:
    return (DocumentRow.tenant_key == tenant) & (DocumentRow.id == document_id)


def written_by(tenant: int, author_id: str) -> Which:
    theirs = select(AuthorRow.document_key).filter_by(id=author_id)
    return (DocumentRow.tenant_key == tenant) & DocumentRow.key.in_(theirs)

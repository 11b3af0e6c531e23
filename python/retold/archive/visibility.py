"""Which documents may be compared with which, and by what name each knows the other."""

import hashlib

from sqlalchemy import delete, func, select, tuple_
from sqlalchemy.orm import Session, aliased

from retold.archive.needs import COMPARABLE, Which, ask, outdate
from retold.archive.tables import CollectionRow, DocumentRow, FindingsRow, Need, TenantRow

# A collection of up to this many words is compared whole, as the command line does it; a larger one goes through
# the index. Higher costs a worker memory, and each new document time.
WHOLE_WORDS = 1_000_000

Side = type[CollectionRow]


def sees(viewer: Side, other: Side) -> Which:
    sharing = select(TenantRow.key).where(TenantRow.shares)
    reach = (viewer.tenant_key == other.tenant_key) | (viewer.tenant_key.in_(sharing) & other.tenant_key.in_(sharing))
    return (viewer.key == other.key) | (viewer.uses_archive & other.joins_archive & reach)


def seen_by(session: Session, collection: int) -> set[int]:
    """The collections that this one is compared with, itself among them."""
    viewer, other = aliased(CollectionRow), aliased(CollectionRow)
    pairs = select(other.key).join_from(viewer, other, sees(viewer, other))
    return set(session.scalars(pairs.where(viewer.key == collection)))


def seeing(session: Session, collection: int) -> set[int]:
    """The collections that are compared with this one, itself among them."""
    viewer, other = aliased(CollectionRow), aliased(CollectionRow)
    pairs = select(viewer.key).join_from(viewer, other, sees(viewer, other))
    return set(session.scalars(pairs.where(other.key == collection)))


def is_whole(session: Session, collection: int, most_words: int | None = None) -> bool:
    words = select(func.sum(DocumentRow.words)).where(DocumentRow.collection_key == collection, COMPARABLE)
    return (session.scalar(words) or 0) <= min(WHOLE_WORDS, most_words or WHOLE_WORDS)


def withdraw_findings(session: Session, tenant: int) -> None:
    """Removes, in this tenant's reports and of its documents, the findings that are no longer allowed."""
    document, source = aliased(DocumentRow), aliased(DocumentRow)
    viewer, other = aliased(CollectionRow), aliased(CollectionRow)
    barred = (
        select(FindingsRow.document_key, FindingsRow.source_key)
        .join(document, document.key == FindingsRow.document_key)
        .join(source, source.key == FindingsRow.source_key)
        .join(viewer, viewer.key == document.collection_key)
        .join(other, other.key == source.collection_key)
        .where((viewer.tenant_key == tenant) | (other.tenant_key == tenant), ~sees(viewer, other))
    )
    touched = DocumentRow.key.in_(select(barred.subquery().c.document_key))
    outdate(session, touched)
    ask(session, touched, Need.SETTLE)
    pair = tuple_(FindingsRow.document_key, FindingsRow.source_key)
    session.execute(delete(FindingsRow).where(pair.in_(barred.correlate(None))))


def name_for(row: DocumentRow, tenant: int) -> str:
    """No caller's id has a tilde. Two tenants get different names, so they cannot compare notes."""
    if row.tenant_key == tenant:
        return row.id
    return "shared~" + hashlib.sha256(f"{row.salt} {tenant}".encode()).hexdigest()[:12]

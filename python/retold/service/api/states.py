"""Rows, as the API tells of them."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from retold.archive.collections import is_settled
from retold.archive.leases import live_roles
from retold.archive.needs import Which
from retold.archive.tables import CollectionRow, DocumentRow
from retold.report.report import Failure
from retold.service.answers import CollectionState, Counts, DocumentState, Health
from retold.service.api.uploads import has_room
from retold.service.roles import WORKER_ROLES


def document_state(row: DocumentRow) -> DocumentState:
    return DocumentState(
        id=row.id,
        collection=row.collection.id,
        role=row.role,
        authors=sorted(author.id for author in row.authors),
        work=row.work,
        handed_in=row.handed_in,
        received=row.received,
        expires=row.expires,
        sha256=row.sha256,
        state=row.state,
        error=Failure(code=row.error_code, message=row.error_message or "") if row.error_code else None,
        score=row.score,
        level=row.level,
        report_version=row.report_version,
    )


def collection_state(session: Session, row: CollectionRow) -> CollectionState:
    counts = count_states(session, DocumentRow.collection_key == row.key)
    return CollectionState(id=row.id, settings=row.settings, documents=counts, settled=is_settled(session, row))


def count_states(session: Session, which: Which) -> Counts:
    counts = select(DocumentRow.state, func.count()).where(which).group_by(DocumentRow.state)
    return Counts.model_validate(dict(session.execute(counts).all()))


def health(session: Session) -> Health:
    return Health(worker=set(live_roles(session)) >= set(WORKER_ROLES), accepting=has_room(0))

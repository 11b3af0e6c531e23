"""Stores what a comparison found."""

from collections.abc import Mapping, Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from retold.archive.reports import FINDING_SETTINGS
from retold.archive.tables import DocumentRow, FindingsRow
from retold.detection.finding import Finding
from retold.settings import Settings


def save_findings(
    session: Session, row: DocumentRow, by_source: Mapping[int, Sequence[Finding]], settings: Settings, seen: set[int]
) -> set[int]:
    """Replaces the document's findings. Returns the new sources whose own reports do not name it yet."""
    before = sources_of(session, row.key)
    # While the comparison ran, a source may have been erased or have left the archive.
    allowed = select(DocumentRow.key, DocumentRow.collection_key).where(DocumentRow.key.in_(by_source))
    sources = {key for key, collection in session.execute(allowed) if collection in seen}
    session.execute(delete(FindingsRow).filter_by(document_key=row.key))
    for source in sources:
        findings = [finding.model_dump(mode="json", exclude={"source"}) for finding in by_source[source]]
        session.add(FindingsRow(document_key=row.key, source_key=source, findings=findings))
    row.report_settings = (row.report_settings or settings.model_dump()) | settings.model_dump(include=FINDING_SETTINGS)
    row.outdated, row.edits = True, row.edits + 1
    return sources - before - citing_documents(session, row.key)


def sources_of(session: Session, document: int) -> set[int]:
    return set(session.scalars(select(FindingsRow.source_key).filter_by(document_key=document)))


def citing_documents(session: Session, source: int) -> set[int]:
    return set(session.scalars(select(FindingsRow.document_key).filter_by(source_key=source)))

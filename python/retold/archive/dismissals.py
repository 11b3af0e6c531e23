"""What staff have set aside."""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from retold.archive.needs import outdate
from retold.archive.tables import DismissalRow, DocumentRow
from retold.detection.match import Dismissal
from retold.report.report import RecordedDismissal


def set_dismissals(session: Session, document: int, dismissals: Iterable[Dismissal], by: str) -> None:
    """These replace the document's dismissals. One that was there already keeps its person and its time."""
    wanted = dict.fromkeys((dismissal.source, dismissal.start, dismissal.end) for dismissal in dismissals)
    stored = {(row.source, row.start, row.end): row for row in _rows(session, document)}
    for gone in stored.keys() - wanted:
        session.delete(stored[gone])
    for source, start, end in wanted:
        if (source, start, end) not in stored:
            session.add(DismissalRow(document_key=document, source=source, start=start, end=end, by=by))
    outdate(session, DocumentRow.key == document)


def load_dismissals(session: Session, document: int) -> list[RecordedDismissal]:
    return [RecordedDismissal.model_validate(row, from_attributes=True) for row in _rows(session, document)]


def _rows(session: Session, document: int) -> Iterable[DismissalRow]:
    return session.scalars(select(DismissalRow).filter_by(document_key=document).order_by(DismissalRow.key)).all()

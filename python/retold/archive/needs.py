"""Asks for work on documents. The documents' own rows are the queue, so a change and its work commit together."""

from sqlalchemy import ColumnElement, case, literal, update
from sqlalchemy.orm import Session

from retold.archive.columns import Moment, now
from retold.archive.tables import DocumentRow, Need, Priority

Which = ColumnElement[bool]

COMPARABLE = DocumentRow.admitted & (DocumentRow.state != "failed")
SUBMISSION = DocumentRow.role == "submission"
WAITING = DocumentRow.need > Need.NOTHING
RUNNING = DocumentRow.doing > Need.NOTHING


def ask(session: Session, which: Which, need: Need, priority: Priority = Priority.NORMAL) -> None:
    """A document that is still on its way in is left alone: it will go through every step anyway."""
    idle = ~WAITING & ~RUNNING
    # Each arrival asks for its whole class, most of which is waiting already.
    news = (DocumentRow.need < need) | (DocumentRow.priority > priority)
    session.execute(
        update(DocumentRow)
        .where(which, news, COMPARABLE, *([SUBMISSION] if need in (Need.SETTLE, Need.CHECK) else []))
        .values(
            need=case((DocumentRow.need < need, need), else_=DocumentRow.need),
            priority=case((idle | (DocumentRow.priority > priority), priority), else_=DocumentRow.priority),
            queued=case((WAITING, DocumentRow.queued), else_=literal(now(), Moment)),
        )
        .execution_options(synchronize_session="fetch")
    )


def outdate(session: Session, which: Which) -> None:
    """Asks for these reports to be built again from the findings that they have."""
    session.execute(
        update(DocumentRow)
        .where(which, DocumentRow.report_settings.is_not(None), DocumentRow.state != "failed")
        .values(outdated=True, edits=DocumentRow.edits + 1)
        .execution_options(synchronize_session="fetch")
    )

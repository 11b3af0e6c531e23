"""Calls on an author, for data requests."""

from contextlib import suppress

from sqlalchemy import select

from retold.archive.documents import load_text
from retold.archive.entries import Entries
from retold.archive.erasure import dismissed_by, erase_author
from retold.archive.lookup import written_by
from retold.archive.refusals import MissingError, NotReadyError
from retold.archive.reports import draft_report
from retold.archive.tables import DismissalRow, DocumentRow, TextRow
from retold.report.audience import for_author
from retold.service.answers import AuthorData, AuthoredDocument, DismissalMade
from retold.service.api.access import database, tenant, tenant_blueprint
from retold.service.api.states import document_state

blueprint = tenant_blueprint("authors")


@blueprint.get("/authors/<id>")
@blueprint.output(AuthorData)
def get(id: str) -> AuthorData:
    """Export all that is stored of one person

    It holds no words of anyone else. For an unknown id the lists are empty.
    """
    with database().read() as session:
        keys = session.scalars(select(DocumentRow.key).where(written_by(tenant(), id)).order_by(DocumentRow.key)).all()
        made = session.execute(select(DismissalRow, DocumentRow.id).join(DocumentRow).where(dismissed_by(tenant(), id)))
        dismissals = [
            DismissalMade(document=document, source=row.source, start=row.start, end=row.end, by=row.by, at=row.at)
            for row, document in made
        ]
    return AuthorData(id=id, documents=[found for key in keys if (found := _authored(key))], dismissals=dismissals)


@blueprint.delete("/authors/<id>")
@blueprint.output({}, status_code=204)
def delete(id: str) -> None:
    """Erase every document of one person, group work included"""
    erase_author(database(), tenant(), id)


def _authored(key: int) -> AuthoredDocument | None:
    with database().read() as session:
        if (row := session.get(DocumentRow, key)) is None:
            return None
        state, draft = document_state(row), None
        text = load_text(session, key).text if session.get(TextRow, key) else None
        with suppress(MissingError, NotReadyError):
            draft = draft_report(session, row, Entries())
    report = for_author(draft()) if draft else None
    return AuthoredDocument(**dict(state), text=text, has_file=row.suffix is not None or text is None, report=report)

"""Calls on a document."""

from flask import Response

from retold.archive.dismissals import set_dismissals
from retold.archive.documents import Particulars, load_content, put_document, read_again
from retold.archive.entries import Entries
from retold.archive.erasure import erase_documents
from retold.archive.lookup import called, find_document
from retold.archive.reports import draft_report, publish, require_submission
from retold.archive.tables import Priority
from retold.report.audience import for_author
from retold.report.rendering import render_report
from retold.report.report import Report
from retold.service.answers import DocumentState
from retold.service.api.access import database, tenant, tenant_blueprint
from retold.service.api.questions import Dismissals, Rendering, ReportQuery
from retold.service.api.rendered import PAGE, answers_with, page
from retold.service.api.states import document_state
from retold.service.api.uploads import receive

blueprint = tenant_blueprint("documents")


@blueprint.put("/documents/<id>")
@blueprint.output(DocumentState, status_code=202)
def put(id: str) -> DocumentState:
    """Send a file or a text

    The answer comes once it is on disk. Sending the same again changes nothing; other content erases the old.
    """
    upload, content = receive()
    particulars = Particulars(upload.collection, upload.role, frozenset(upload.authors), upload.work, upload.handed_in)
    priority = Priority.BULK if upload.bulk else Priority.NORMAL
    with database().write() as session:
        return document_state(put_document(session, tenant(), id, content, particulars, priority))


@blueprint.get("/documents/<id>")
@blueprint.output(DocumentState)
def get(id: str) -> DocumentState:
    """Read a document's state and score"""
    return _state(id)


@blueprint.post("/documents/<id>/check")
@blueprint.output(DocumentState, status_code=202)
def check(id: str) -> DocumentState:
    """Check a document again, or retry a failure"""
    with database().write() as session:
        row = find_document(session, tenant(), id)
        read_again(session, row)
        return document_state(row)


@blueprint.get("/documents/<id>/report")
@blueprint.input(ReportQuery, location="query", arg_name="query")
@blueprint.output(Report)
def report(id: str, query: ReportQuery) -> Report:
    """Read a submission's report"""
    return for_author(_report(id)) if query.audience == "author" else _report(id)


@blueprint.post("/documents/<id>/render")
@blueprint.input(Rendering, arg_name="rendering")
@blueprint.doc(responses=PAGE)
def render(id: str, rendering: Rendering) -> Response:
    """Render a submission's report"""
    return page(lambda: render_report(_report(id), rendering.format, rendering), rendering.format)


@blueprint.put("/documents/<id>/dismissals")
@blueprint.input(Dismissals, arg_name="body")
@blueprint.output(DocumentState)
def dismiss(id: str, body: Dismissals) -> DocumentState:
    """Set the matches and sources that staff have set aside

    The answer has the new score.
    """
    with database().write() as session:
        row = find_document(session, tenant(), id)
        require_submission(row)
        set_dismissals(session, row.key, body.dismissals, body.by)
    publish(database(), [row.key], Entries())
    return _state(id)


@blueprint.get("/documents/<id>/file")
@blueprint.doc(responses=answers_with("application/octet-stream"))
def file(id: str) -> Response:
    """Fetch the file or the text as it was sent, for a data request"""
    with database().read() as session:
        content = load_content(session, find_document(session, tenant(), id))
    return Response(content.data, mimetype="application/octet-stream")


@blueprint.delete("/documents/<id>")
@blueprint.output({}, status_code=204)
def delete(id: str) -> None:
    """Erase a document, and its passages in other reports"""
    with database().write() as session:
        erase_documents(session, called(tenant(), id))
    database().scrub()


def _state(id: str) -> DocumentState:
    with database().read() as session:
        return document_state(find_document(session, tenant(), id))


def _report(id: str) -> Report:
    with database().read() as session:
        draft = draft_report(session, find_document(session, tenant(), id), Entries())
    return draft()

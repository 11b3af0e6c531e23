"""Calls on a collection."""

from collections.abc import Iterator
from functools import partial

from flask import Response
from sqlalchemy import select

from retold.archive.collections import put_collection
from retold.archive.entries import Entries
from retold.archive.erasure import erase_collection
from retold.archive.lookup import find_collection
from retold.archive.needs import SUBMISSION
from retold.archive.refusals import NotReadyError
from retold.archive.reports import draft_report
from retold.archive.tables import DocumentRow
from retold.errors import RetoldError
from retold.report.rendering import render_overview
from retold.report.report import Failure, Report
from retold.service.answers import CollectionState
from retold.service.api.access import configuration, database, tenant, tenant_blueprint
from retold.service.api.questions import OverviewRendering
from retold.service.api.rendered import PAGE, page
from retold.service.api.states import collection_state
from retold.settings import Settings

blueprint = tenant_blueprint("collections")


@blueprint.put("/collections/<id>")
@blueprint.input(Settings, arg_name="settings")
@blueprint.output(CollectionState)
def put(id: str, settings: Settings) -> CollectionState:
    """Make a collection, or set its settings

    A setting that is left out takes its default. The reports follow without a new upload.
    """
    if settings.method not in configuration().methods:
        raise RetoldError("invalid", f"method: This service has no trained {settings.method}. Choose another method.")
    with database().write() as session:
        return collection_state(session, put_collection(session, tenant(), id, settings))


@blueprint.get("/collections/<id>")
@blueprint.output(CollectionState)
def get(id: str) -> CollectionState:
    """Read a collection's settings, and whether it has settled"""
    with database().read() as session:
        return collection_state(session, find_collection(session, tenant(), id))


@blueprint.post("/collections/<id>/render")
@blueprint.input(OverviewRendering, arg_name="rendering")
@blueprint.doc(responses=PAGE)
def render(id: str, rendering: OverviewRendering) -> Response:
    """Render the class overview, for staff"""
    with database().read() as session:
        collection = find_collection(session, tenant(), id)
        submissions = select(DocumentRow.id, DocumentRow.key).filter_by(collection_key=collection.key).where(SUBMISSION)
        keys = dict(session.execute(submissions).all())
    chosen = sorted(keys if rendering.documents is None else keys.keys() & rendering.documents)
    reports = _reports([keys[name] for name in chosen])
    return page(lambda: render_overview(reports, rendering.format, rendering), rendering.format)


@blueprint.delete("/collections/<id>")
@blueprint.output({}, status_code=204)
def delete(id: str) -> None:
    """Erase a collection and all its documents"""
    erase_collection(database(), tenant(), id)


def _reports(keys: list[int]) -> Iterator[Report]:
    entries = Entries()
    for key in keys:
        with database().read() as session:
            if (row := session.get(DocumentRow, key)) is None:
                continue
            try:
                draft = draft_report(session, row, entries)
            except NotReadyError as error:
                waiting = Failure(code=error.code, message=error.message)
                draft = partial(Report, document=row.id, error=waiting, settings=row.collection.settings)
        yield draft()

"""Calls on the caller's tenant as a whole."""

from importlib.metadata import version

from retold.archive.feed import changes_after
from retold.archive.sharing import set_sharing
from retold.archive.tables import DocumentRow, TenantRow
from retold.documents.formats import SUFFIXES
from retold.documents.limits import MAX_BYTES, MAX_WORDS
from retold.service.answers import Change, Changes, Info, Limits, Sharing
from retold.service.api.access import configuration, database, tenant, tenant_blueprint
from retold.service.api.questions import ChangesQuery
from retold.service.api.states import count_states, document_state, health
from retold.settings import Settings

blueprint = tenant_blueprint("tenant")


@blueprint.get("/changes")
@blueprint.input(ChangesQuery, location="query", arg_name="query")
@blueprint.output(Changes)
def changes(query: ChangesQuery) -> Changes:
    """Read the feed of changed documents

    Each document that changed after the given number is listed once, at its latest change.
    """
    with database().read() as session:
        rows = changes_after(session, tenant(), query.after, query.limit + 1)
        listed = [
            Change(sequence=change.sequence, id=change.id, document=document_state(row) if row else None)
            for change, row in rows[: query.limit]
        ]
    return Changes(changes=listed, next=listed[-1].sequence if listed else query.after, more=len(rows) > query.limit)


@blueprint.put("/sharing")
@blueprint.input(Sharing, arg_name="sharing")
@blueprint.output(Sharing)
def share(sharing: Sharing) -> Sharing:
    """Join or leave the archive that this service's tenants may share"""
    with database().write() as session:
        set_sharing(session, tenant(), sharing.shared)
    return sharing


@blueprint.get("/info")
@blueprint.output(Info)
def info() -> Info:
    """Read the formats, limits, defaults and ranges, and the state of the tenant's queue"""
    with database().read() as session:
        row = session.get_one(TenantRow, tenant())
        return Info(
            **dict(health(session)),
            version=version("retold"),
            tenant=row.id,
            shared=row.shares,
            model=configuration().model,
            methods=configuration().methods,
            formats=list(SUFFIXES),
            limits=Limits(bytes=MAX_BYTES, words=MAX_WORDS),
            defaults=Settings(),
            settings_schema=Settings.model_json_schema(),
            documents=count_states(session, DocumentRow.tenant_key == row.key),
        )

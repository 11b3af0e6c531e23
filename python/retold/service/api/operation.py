"""Calls for whoever runs the service."""

from apiflask import APIBlueprint
from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from sqlalchemy import func, select, true

from retold.archive.columns import now
from retold.archive.leases import live_roles
from retold.archive.needs import WAITING
from retold.archive.tables import DocumentRow, Need, Priority
from retold.service.answers import Health
from retold.service.api import states
from retold.service.api.access import database, operator_auth
from retold.service.api.rendered import answers_with
from retold.service.roles import WORKER_ROLES

blueprint = APIBlueprint("operation", __name__)


@blueprint.get("/health")
@blueprint.output(Health)
def health() -> Health:
    """See that the service is alive"""
    with database().read() as session:
        return states.health(session)


@blueprint.get("/metrics")
@blueprint.auth_required(operator_auth)
@blueprint.doc(responses=answers_with("text/plain"))
def metrics() -> Response:
    """Read the metrics

    They come from the database, so every process gives the same ones.
    """
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(name, meaning, labels, namespace="retold", registry=registry)

    with database().read() as session:
        documents = gauge("documents", "Documents by state.", "state")
        for state, count in states.count_states(session, true()):
            documents.labels(state).set(count)
        queue = gauge("queue", "Documents by the step that they wait for.", "step")
        waiting = dict(session.execute(select(DocumentRow.need, func.count()).where(WAITING).group_by("need")).all())
        for need in list(Need)[1:]:
            queue.labels(need.name.lower()).set(waiting.get(need, 0))
        urgent = (DocumentRow.need >= Need.CHECK) & (DocumentRow.priority == Priority.NORMAL)
        oldest = session.scalar(select(func.min(DocumentRow.queued)).where(urgent)) or now()
        gauge("wait_seconds", "The longest wait for a check, bulk imports aside.").set((now() - oldest).total_seconds())
        workers, alive = gauge("workers", "Running worker processes.", "role"), live_roles(session)
        for role in WORKER_ROLES:
            workers.labels(role).set(alive.count(role))
    gauge("database_bytes", "The size of the database.").set(database().size())
    if (room := database().room()) is not None:
        gauge("room_bytes", "Free space on the disk and inside the database.").set(room)
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)

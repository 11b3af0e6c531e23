"""Hands waiting documents to workers, in a fair order."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, aliased

from retold.archive.columns import now
from retold.archive.database import Database
from retold.archive.feed import record_change
from retold.archive.needs import Which
from retold.archive.tables import CollectionRow, DocumentRow, Need, Priority
from retold.archive.visibility import WHOLE_WORDS

Lane = Literal["small files", "files", "quick", "slow"]

# The quick lanes take nothing larger. Higher serves longer essays at once, and makes each wait behind longer ones.
SMALL_BYTES = 4 * 1024 * 1024
SMALL_WORDS = 5_000
# A document that was in this many interrupted jobs gets a job to itself, so that the blame falls where it belongs.
SUSPECT_STRIKES = 3


@dataclass(frozen=True)
class Job:
    holder: str
    need: Need
    priority: Priority
    collection: int
    documents: tuple[int, ...]


def claim(database: Database, lane: Lane, holder: str) -> Job | None:
    with database.read() as session:
        key = session.scalar(_next(lane))
    if key is None:
        return None
    with database.write(ring=False) as session:
        # Another worker may have been quicker.
        first = session.scalar(select(DocumentRow).where(DocumentRow.key == key, _for(lane)))
        if first is None and (key := session.scalar(_next(lane))):
            first = session.get(DocumentRow, key)
        if first is None:
            return None
        rows = [first, *_settling_with(session, first)]
        keys = tuple(row.key for row in rows)
        job = Job(holder, Need(first.need), Priority(first.priority), first.collection_key, keys)
        first.collection.served = now()
        for row in rows:
            row.holder, row.doing, row.need = holder, row.need, Need.NOTHING
            if row.state == "queued":
                row.state = "checking"
                record_change(session, row)
        return job


def held(session: Session, job: Job) -> list[DocumentRow]:
    """The job's documents, but for any that were erased, replaced or given to another worker meanwhile."""
    mine = select(DocumentRow).where(DocumentRow.key.in_(job.documents), DocumentRow.holder == job.holder)
    return list(session.scalars(mine.order_by(DocumentRow.key)))


def finish(row: DocumentRow, then: Need = Need.NOTHING) -> None:
    row.holder, row.doing, row.need, row.strikes = None, Need.NOTHING, max(row.need, then), 0


def fail(session: Session, row: DocumentRow, code: str, message: str) -> None:
    if row.need == Need.READ:
        # It was asked for again meanwhile, perhaps with other settings.
        finish(row)
        return
    finish(row)
    row.need, row.outdated = Need.NOTHING, False
    row.state, row.error_code, row.error_message = "failed", code, message
    row.score = row.level = row.report_sha256 = row.report_settings = None
    row.report_version += 1
    record_change(session, row)


@cache
def _next(lane: Lane) -> Select[int]:
    reading = lane in ("small files", "files")
    return (
        select(DocumentRow.key)
        .join(CollectionRow)
        .where(_for(lane))
        .order_by(
            DocumentRow.priority,
            DocumentRow.strikes,
            (DocumentRow.priority != Priority.NORMAL) & (DocumentRow.need != Need.CHECK),
            CollectionRow.served,
            DocumentRow.size if reading else DocumentRow.state == "done",
            DocumentRow.key,
        )
        .limit(1)
    )


@cache
def _for(lane: Lane) -> Which:
    need, normal = DocumentRow.need, DocumentRow.priority == Priority.NORMAL
    quick = (need == Need.CHECK) & normal & (DocumentRow.words <= SMALL_WORDS)
    settling = (need == Need.SETTLE) & ~_arriving(Priority.NORMAL) & (normal | ~_arriving(Priority.BULK))
    lanes = {
        "small files": (need == Need.READ) & normal & (DocumentRow.size <= SMALL_BYTES),
        "files": need == Need.READ,
        "quick": quick,
        "slow": ((need == Need.CHECK) & ~quick) | settling | (need == Need.INDEX),
    }
    return DocumentRow.holder.is_(None) & lanes[lane]


def _arriving(priority: Priority) -> Which:
    """Whether more is about to join the document's collection, which would only have to settle again."""
    other, early = aliased(DocumentRow), (Need.CHECK, Need.READ)
    coming = (other.need.in_(early) | other.doing.in_(early)) & (other.priority == priority)
    return DocumentRow.collection_key.in_(select(other.collection_key).where(coming))


def _settling_with(session: Session, first: DocumentRow) -> list[DocumentRow]:
    if first.need != Need.SETTLE or first.strikes >= SUSPECT_STRIKES:
        return []
    classmates = select(DocumentRow).where(
        DocumentRow.collection_key == first.collection_key,
        DocumentRow.key != first.key,
        DocumentRow.need == Need.SETTLE,
        DocumentRow.holder.is_(None),
        DocumentRow.strikes < SUSPECT_STRIKES,
    )
    rows, words = [], first.words
    for row in session.scalars(classmates.order_by(DocumentRow.key)).all():
        if (words := words + row.words) > WHOLE_WORDS:
            break
        rows.append(row)
    return rows

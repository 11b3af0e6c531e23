"""Chooses what documents are compared with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from retold.archive.database import Database
from retold.archive.entries import Entries
from retold.archive.findings import citing_documents, sources_of
from retold.archive.index import Index
from retold.archive.needs import COMPARABLE
from retold.archive.queue import Job
from retold.archive.tables import CollectionRow, DocumentRow, Need
from retold.archive.visibility import WHOLE_WORDS, is_whole, seen_by
from retold.detection.entry import Entry
from retold.settings import Settings

# Submissions are checked in groups that bring in about this much of the archive. Higher costs memory.
ARCHIVE_WORDS = WHOLE_WORDS // 2
# A first report does not wait for more of its class than this to be read: it takes a sample, and what the index
# proposes. Higher is closer to the settled report, and each arrival in a large class takes longer.
ARRIVAL_WORDS = 25_000
SAMPLE_DOCUMENTS = 50


@dataclass(frozen=True)
class Pool:
    checked: list[int]
    entries: dict[int, Entry]
    settings: Settings


def pools(database: Database, index: Index, entries: Entries, job: Job, submissions: Sequence[int]) -> Iterator[Pool]:
    """The collection, and what the index proposes. With no archive, settling has the command line's pool."""
    collection = job.collection
    with database.read() as session:
        whole = is_whole(session, collection, ARRIVAL_WORDS if job.need == Need.CHECK else None)
        searched = seen_by(session, collection) - ({collection} if whole else set())
        sample = [] if whole else _sample(session, collection)
    if searched:
        index.refresh()
    group: list[int] = []
    brought: dict[int, int] = {}
    for key in submissions:
        group.append(key)
        if searched:
            brought |= _candidates(database, index, key, searched)
        if key == submissions[-1] or sum(brought.values()) > ARCHIVE_WORDS:
            if pool := _load(database, entries, collection, group, [*sample, *brought], whole=whole):
                yield pool
            group, brought = [], {}


def _sample(session: Session, collection: int) -> list[int]:
    """The first classmates. They show what is usual for the topic, and which phrases the whole class shares."""
    members = select(DocumentRow.key, DocumentRow.words).where(DocumentRow.collection_key == collection, COMPARABLE)
    first = session.execute(members.order_by(DocumentRow.key).limit(SAMPLE_DOCUMENTS)).all()
    totals = accumulate(words for _, words in first)
    return [key for (key, _), total in zip(first, totals, strict=True) if total <= ARRIVAL_WORDS]


def _candidates(database: Database, index: Index, key: int, searched: set[int]) -> dict[int, int]:
    """Their lengths in words, by key."""
    proposed = index.propose(key, searched)
    with database.read() as session:
        # A match, once found from either side, must not be lost because the archive has grown around it.
        wanted = proposed | sources_of(session, key) | citing_documents(session, key)
        rows = select(DocumentRow.key, DocumentRow.collection_key, DocumentRow.words).where(DocumentRow.key.in_(wanted))
        return {other: words for other, home, words in session.execute(rows.where(COMPARABLE)) if home in searched}


def _load(
    database: Database, entries: Entries, collection: int, checked: list[int], brought: list[int], *, whole: bool
) -> Pool | None:
    members = (DocumentRow.collection_key == collection) & COMPARABLE
    if not whole:
        members &= DocumentRow.role == "template"
    chosen = select(DocumentRow).where(members | DocumentRow.key.in_([*checked, *brought]))
    with database.read() as session:
        viewer = session.get(CollectionRow, collection)
        if viewer is None:
            return None
        rows = session.scalars(chosen.order_by(DocumentRow.key).options(selectinload(DocumentRow.authors))).all()
        loaded = {row.key: entries.load(session, row, viewer) for row in rows}
        kept = [key for key in checked if key in loaded]
        return Pool(kept, loaded, viewer.settings) if kept else None

"""Proposes the few documents of the archive that a document is worth comparing with.

Each window of a document has a code. The codes live in SQL beside the document, so they commit, back up and are
erased with it. A search makes a shortlist from their signs, as suits the archive, and ranks it by whole codes.
"""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session

from retold.archive.codes import Codes, from_codes, load_codes, signs_of
from retold.archive.database import Database
from retold.archive.kernels import best_cosine
from retold.archive.shelves import Shelves
from retold.archive.sqlite import Sqlite
from retold.archive.tables import CodesRow, DocumentRow

if TYPE_CHECKING:
    from retold.archive.graph import Graph

# A window's nearest documents. The last of them shows what is usual for its topic.
NEIGHBOURS = 8
# A document gets this many proposals, and one more for every so many windows. More miss less, and cost time.
FEWEST_PROPOSALS = 10
WINDOWS_PER_PROPOSAL = 5
# Added for plain closeness: a text that the archive holds many times stands out from none of its neighbours.
CLOSEST_PROPOSALS = 2
# So many windows share a shortlist. It bounds the memory that a thesis takes.
_WINDOWS_AT_ONCE = 64


class Index:
    """The codes of one fingerprint. For one thread."""

    def __init__(self, database: Database, fingerprint: str) -> None:
        self.fingerprint = fingerprint
        self._database = database
        self._graph = _graph(database)
        self._shortlist: Shelves | Graph = Shelves(database)

    def add(self, document: int, codes: Codes) -> None:
        if self._graph:
            self._graph.add(document, signs_of(codes))
        with self._database.write(ring=False) as session:
            if row := session.get(DocumentRow, document):
                save_codes(session, row, codes, self.fingerprint)

    def refresh(self) -> None:
        """Catches up with what other processes have added and erased. The graph needs none of that."""
        if isinstance(self._shortlist, Shelves):
            if self._graph and self._graph.outgrows_memory():
                self._shortlist = self._graph
            else:
                self._shortlist.refresh()

    def propose(self, document: int, collections: Collection[int]) -> set[int]:
        """Documents of these collections, as of the last refresh, and none of this document's own work."""
        if not collections:
            return set()
        with self._database.read() as session:
            codes = load_codes(session, [document], self.fingerprint).get(document)
            if codes is None or (row := session.get(DocumentRow, document)) is None:
                return set()
            drafts = select(DocumentRow.key).filter_by(tenant_key=row.tenant_key, work=row.work)
            but = list(session.scalars(drafts)) if row.work else [document]
        lead: dict[int, float] = {}
        closest: dict[int, float] = {}
        for neighbours in self._neighbours(codes, collections, but):
            for cosine, owner in neighbours:
                lead[owner] = max(lead.get(owner, 0), cosine - neighbours[-1][0])
                closest[owner] = max(closest.get(owner, cosine), cosine)
        leading = sorted(lead, key=lambda owner: (-lead[owner], -closest[owner], owner))
        nearest = sorted(closest, key=lambda owner: (-closest[owner], owner))
        return {*leading[: FEWEST_PROPOSALS + len(codes) // WINDOWS_PER_PROPOSAL], *nearest[:CLOSEST_PROPOSALS]}

    def _neighbours(
        self, codes: Codes, collections: Collection[int], but: list[int]
    ) -> Iterator[list[tuple[float, int]]]:
        """For each window: its best cosine in each of its nearest documents, and their keys. The nearest is first."""
        for start in range(0, len(codes), _WINDOWS_AT_ONCE):
            some = codes[start : start + _WINDOWS_AT_ONCE]
            shortlists = self._shortlist.near(signs_of(some), collections, but)
            with self._database.read() as session:
                stored = load_codes(session, set().union(*shortlists), self.fingerprint)
            for query, owners in zip(from_codes(some), shortlists, strict=True):
                cosines = [(best_cosine(query, stored[owner]), owner) for owner in owners if owner in stored]
                yield sorted(cosines, key=lambda pair: (-pair[0], pair[1]))[:NEIGHBOURS]


def save_codes(session: Session, row: DocumentRow, codes: Codes, fingerprint: str) -> None:
    row.indexed_with = fingerprint
    row.collection.index_version += 1
    place = {"document_key": row.key, "collection_key": row.collection_key, "version": row.collection.index_version}
    session.merge(CodesRow(**place, signs=signs_of(codes).tobytes(), data=codes.tobytes()))


def _graph(database: Database) -> "Graph | None":
    if isinstance(database, Sqlite):
        return None
    from retold.archive.graph import Graph  # psycopg is slow to import
    from retold.archive.postgres import Postgres

    assert isinstance(database, Postgres)
    return Graph(database)

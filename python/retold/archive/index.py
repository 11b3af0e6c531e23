"""Proposes the few documents of the archive that a document is worth comparing with.

Each window of a document has a code: one bit for each dimension of its vector, set if that lies above the centre of
ordinary text. The codes live in SQL beside the document, so they commit, back up and are erased with it. A search
compares them all, so its filter is exact and its result does not depend on the order of arrival.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select
from sqlalchemy.orm import Session

from retold.archive.database import Database
from retold.archive.tables import CodesRow, CollectionRow, DocumentRow
from retold.encoder.vectors import Matrix

Codes = NDArray[np.uint64]
Numbers = NDArray[np.int64]

# A window's nearest neighbours. The last of them shows what is usual for its topic.
NEIGHBOURS = 16
# A document gets this many proposals, and one more for every so many windows. More miss less, and cost time.
FEWEST_PROPOSALS = 6
WINDOWS_PER_PROPOSAL = 20
# Added for plain closeness: a text that the archive holds many times stands out from none of its neighbours.
CLOSEST_PROPOSALS = 2
# So many pairs at a time stay in the processor's cache.
_QUERIES_AT_ONCE, _CODES_AT_ONCE = 32, 4096
_OWNERS = 2**48


@dataclass(frozen=True)
class _Shelf:
    """One collection's codes, and the document that each belongs to."""

    version: int
    codes: Codes
    owners: Numbers


class Index:
    """The codes of one fingerprint. For one thread."""

    def __init__(self, database: Database, fingerprint: str, centre: Matrix) -> None:
        self.fingerprint = fingerprint
        self._database = database
        self._centre = centre
        self._width = -(-len(centre) // 64)
        self._shelves: dict[int, _Shelf] = {}

    def add(self, session: Session, row: DocumentRow, windows: Matrix) -> None:
        if row.role != "template":
            bits = np.zeros((len(windows), 64 * self._width), bool)
            bits[:, : len(self._centre)] = windows.reshape(-1, len(self._centre)) > self._centre
            session.merge(CodesRow(document_key=row.key, data=np.packbits(bits).tobytes()))
            row.collection.index_version += 1
        row.indexed_with = self.fingerprint

    def refresh(self, collections: Collection[int] = ()) -> None:
        """Drops the codes of collections that have changed, and loads those of these collections."""
        with self._database.read() as session:
            versions = dict(session.execute(select(CollectionRow.key, CollectionRow.index_version)).all())
        self._shelves = {key: shelf for key, shelf in self._shelves.items() if versions.get(key) == shelf.version}
        for key in (versions.keys() & collections) - self._shelves.keys():
            self._shelves[key] = self._load(key, versions[key])

    def propose(self, document: int, collections: Collection[int]) -> set[int]:
        """Documents of these collections, as of the last refresh, and none of this document's own work."""
        shelves = [self._shelves[key] for key in collections if key in self._shelves]
        if not shelves:
            return set()
        with self._database.read() as session:
            row, stored = session.get(DocumentRow, document), session.get(CodesRow, document)
            if row is None or stored is None or row.indexed_with != self.fingerprint:
                return set()
            codes = self._codes(stored.data)
            drafts = select(DocumentRow.key).filter_by(tenant_key=row.tenant_key, work=row.work)
            but = list(session.scalars(drafts)) if row.work else [document]
        lead: dict[int, int] = defaultdict(int)
        closest: dict[int, int] = {}
        for start in range(0, len(codes), _QUERIES_AT_ONCE):
            for distances, owners in zip(*_nearest(codes[start : start + _QUERIES_AT_ONCE], shelves, but), strict=True):
                for distance, owner in zip(distances.tolist(), owners.tolist(), strict=True):
                    lead[owner] = max(lead[owner], int(distances[-1]) - distance)
                    closest[owner] = min(closest.get(owner, distance), distance)
        leading = sorted(lead, key=lambda owner: (-lead[owner], closest[owner], owner))
        nearest = sorted(closest, key=lambda owner: (closest[owner], owner))
        return {*leading[: FEWEST_PROPOSALS + len(codes) // WINDOWS_PER_PROPOSAL], *nearest[:CLOSEST_PROPOSALS]}

    def _load(self, collection: int, version: int) -> _Shelf:
        stored = select(CodesRow.document_key, CodesRow.data).join(DocumentRow).order_by(CodesRow.document_key)
        mine = stored.where(DocumentRow.collection_key == collection, DocumentRow.indexed_with == self.fingerprint)
        with self._database.read() as session:
            rows = session.execute(mine).all()
        keys = np.array([key for key, _ in rows], np.int64)
        counts = np.array([len(data) // (8 * self._width) for _, data in rows], np.int64)
        codes = np.asfortranarray(self._codes(b"".join(data for _, data in rows)))
        return _Shelf(version, codes, np.repeat(keys, counts))

    def _codes(self, data: bytes) -> Codes:
        return np.frombuffer(data, np.uint64).reshape(-1, self._width)


def _nearest(queries: Codes, shelves: list[_Shelf], but: list[int]) -> tuple[Numbers, Numbers]:
    """For each query, the distances and the owners of its nearest codes, nearest first."""
    # A distance and its owner are one number, so that one sort orders both and ties always fall the same way.
    best = np.empty((len(queries), 0), np.int64)
    for shelf in shelves:
        for start in range(0, len(shelf.codes), _CODES_AT_ONCE):
            codes, owners = shelf.codes[start : start + _CODES_AT_ONCE], shelf.owners[start : start + _CODES_AT_ONCE]
            distances = np.zeros((len(queries), len(codes)), np.uint16)
            for ours, theirs in zip(queries.T, codes.T, strict=True):
                distances += np.bitwise_count(ours[:, None] ^ theirs)
            allowed = ~np.isin(owners, but)
            best = np.hstack([best, distances[:, allowed].astype(np.int64) * _OWNERS + owners[allowed]])
            if best.shape[1] > NEIGHBOURS:
                best = np.partition(best, NEIGHBOURS)[:, :NEIGHBOURS]
    return np.divmod(np.sort(best), _OWNERS)

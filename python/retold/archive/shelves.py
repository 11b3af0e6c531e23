"""The usual shortlist: some signs of every window are held in memory, and a search goes past them all."""

from array import array
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
from sqlalchemy import select

from retold.archive.codes import LISTED_EVERY, Signs, signs_in
from retold.archive.database import Database
from retold.archive.kernels import BODY_WORDS, HEAD_WORDS, NOBODY, OWNERS, scan, tally
from retold.archive.tables import CodesRow, CollectionRow

# About so many heads are near each query, and have their bodies read. A head is a rough measure, so the source's may be
# far down. One head in so many is sampled, to find how near that is.
NEAR_HEADS = 8000
SAMPLED_EVERY = 64
# For each query. More miss less, and each is a document to read from the disk.
NEAREST_WINDOWS = 64
# In one snapshot.
_LOADED_AT_ONCE = 1000


@dataclass
class _Shelf:
    """One collection's listed windows: each one's head, its body with those that follow it, and its document."""

    erasures: int
    version: int = 0
    heads: bytearray = field(default_factory=bytearray)
    bodies: bytearray = field(default_factory=bytearray)
    owners: "array[int]" = field(default_factory=lambda: array("q"))


class Shelves:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._shelves: dict[int, _Shelf] = {}

    def refresh(self) -> None:
        """Reads only what has changed."""
        with self._database.read() as session:
            states = select(CollectionRow.key, CollectionRow.index_version, CollectionRow.erasures)
            collections = session.execute(states).all()
        self._shelves = {key: self._shelves.get(key) or _Shelf(erasures) for key, _, erasures in collections}
        for key, version, erasures in collections:
            shelf = self._shelves[key]
            if shelf.erasures != erasures:
                self._drop_erased(key, shelf)
                shelf.erasures = erasures
            while shelf.version < version:
                self._load(key, shelf, min(version, shelf.version + _LOADED_AT_ONCE))

    def near(self, queries: Signs, collections: Collection[int], but: Collection[int]) -> list[set[int]]:
        """For each query, some documents of these collections, among which is most likely its nearest."""
        shelves = {key: shelf for key, shelf in self._shelves.items() if key in collections}
        counts = np.zeros((len(queries), 64 * HEAD_WORDS + 1), np.int64)
        for key, shelf in shelves.items():
            tally(counts, queries, np.frombuffer(shelf.heads, np.uint64), key % SAMPLED_EVERY, SAMPLED_EVERY)
        limits = (counts.cumsum(axis=1) * SAMPLED_EVERY < NEAR_HEADS).sum(axis=1)
        nearest, barred = np.full((len(queries), NEAREST_WINDOWS), NOBODY), np.array([*but], np.int64)
        for shelf in shelves.values():
            heads, bodies = np.frombuffer(shelf.heads, np.uint64), np.frombuffer(shelf.bodies, np.uint64)
            scan(nearest, limits, queries, heads, bodies, np.frombuffer(shelf.owners, np.int64), barred)
        return [set((row[row < NOBODY] % OWNERS).tolist()) for row in nearest]

    def _load(self, collection: int, shelf: _Shelf, version: int) -> None:
        stored = select(CodesRow.document_key, CodesRow.signs).filter_by(collection_key=collection)
        with self._database.read() as session:
            rows = session.execute(stored.where(CodesRow.version.between(shelf.version + 1, version))).all()
        # A document that is on the shelf already has been encoded by another model since.
        keys = [key for key, _ in rows]
        if keys and shelf.owners and min(keys) <= np.frombuffer(shelf.owners, np.int64).max():
            _keep(shelf, keys, invert=True)
        for key, data in rows:
            signs = signs_in(data)
            heads = signs[::LISTED_EVERY, :HEAD_WORDS]
            shelf.heads += heads.tobytes()
            shelf.bodies += signs[:, :BODY_WORDS].tobytes()
            shelf.bodies += signs[-1:, :BODY_WORDS].tobytes() * (-len(signs) % LISTED_EVERY)
            shelf.owners.extend([key] * len(heads))
        shelf.version = version

    def _drop_erased(self, collection: int, shelf: _Shelf) -> None:
        with self._database.read() as session:
            _keep(shelf, session.scalars(select(CodesRow.document_key).filter_by(collection_key=collection)).all())


def _keep(shelf: _Shelf, keys: Collection[int], *, invert: bool = False) -> None:
    owners = np.array(shelf.owners, np.int64)
    kept = np.isin(owners, [*keys], invert=invert)
    if not kept.all():
        shelf.heads, shelf.bodies = (
            bytearray(np.frombuffer(words, np.uint64).reshape(len(kept), -1)[kept].data)
            for words in (shelf.heads, shelf.bodies)
        )
        shelf.owners = array("q", owners[kept].tobytes())

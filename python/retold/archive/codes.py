"""Turns windows' vectors into codes: four bits for each of a fixed set of directions, the first of which is a sign."""

import hashlib
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select
from sqlalchemy.orm import Session

from retold.archive.tables import CodesRow, DocumentRow
from retold.encoder.vectors import Matrix, unit

Codes = NDArray[np.uint8]
"""A row for each window. The high half of each byte is for one of the first directions, the low half for the rest."""
Signs = NDArray[np.uint64]
"""The more alike two windows are, the fewer of their signs differ."""

# Whatever the model. More rank closer to the vectors themselves, and cost disk. A change needs a migration.
DIRECTIONS = 1024
CODE_BYTES = DIRECTIONS // 2
# The width of a level, in standard deviations. It loses least of a normal distribution in 16 levels.
LEVEL_WIDTH = 0.335
# Windows overlap, so a search starts from only one in this many. Higher is quicker, and misses short passages.
LISTED_EVERY = 2


class Coder:
    """Measures how far a window lies from the centre of ordinary text in each direction."""

    def __init__(self, centre: Matrix) -> None:
        self._centre = centre
        # A hash, as numpy does not promise the same random numbers in every version.
        shape = max(DIRECTIONS, len(centre)), min(DIRECTIONS, len(centre))
        noise = np.frombuffer(hashlib.shake_256(b"planes").digest(shape[0] * shape[1]), np.int8).reshape(shape)
        # Directions at right angles repeat each other least.
        square, triangle = np.linalg.qr(noise + 0.5)
        directions = (square * np.sign(np.diag(triangle))).astype(np.float32)
        self._directions = directions if len(centre) > DIRECTIONS else directions.T

    def sides(self, windows: Matrix) -> Matrix:
        sides: Matrix = (windows.reshape(-1, len(self._centre)) - self._centre) @ self._directions
        return sides


def to_codes(sides: Matrix) -> Codes:
    levels = (unit(sides) * np.float32(DIRECTIONS**0.5 / LEVEL_WIDTH) + 8).clip(0, 15).astype(np.uint8)
    return levels[:, :CODE_BYTES] * np.uint8(16) + levels[:, CODE_BYTES:]


def from_codes(codes: Codes) -> Matrix:
    return unit(np.hstack([codes >> 4, codes & 15]).astype(np.float32) - np.float32(7.5))


def signs_of(codes: Codes) -> Signs:
    return signs_in(np.packbits(np.hstack([codes & 128, codes & 8])).tobytes())


def signs_in(data: bytes) -> Signs:
    return np.frombuffer(data, np.uint64).reshape(-1, DIRECTIONS // 64)


def load_codes(session: Session, keys: Collection[int], fingerprint: str) -> dict[int, Codes]:
    """Of those that have any for this fingerprint."""
    stored = select(CodesRow.document_key, CodesRow.data).join(DocumentRow)
    rows = session.execute(stored.where(CodesRow.document_key.in_(keys), DocumentRow.indexed_with == fingerprint))
    return {key: np.frombuffer(data, np.uint8).reshape(-1, CODE_BYTES) for key, data in rows if data}

"""The inner loops of a search, compiled."""

from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from retold.archive.codes import CODE_BYTES, LISTED_EVERY, Codes, Signs
from retold.encoder.vectors import Matrix

Numbers = NDArray[np.int64]

# The scan reads so many words of a listed window's signs: its head. Where that is near, it reads the second number of
# words of each window around it: their bodies. More miss less, and cost time and memory.
HEAD_WORDS, BODY_WORDS = 4, 8
# A head is near while fewer than this many were as near. It is a rough measure, so the source may be far down.
NEAR_HEADS = 4000
# A distance and its owner are one number, which sorts by both.
OWNERS = 2**48
NOBODY = (64 * BODY_WORDS + 1) * OWNERS
# So many heads stay in the processor's nearest cache while every query goes past them.
_AT_ONCE = 512


@intrinsic
def _ones(_: Any, word: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


def new_tallies(queries: int) -> Numbers:
    """For each query: how many heads were seen at each distance, then how many are near, then what is near."""
    tallies = np.zeros((queries, 64 * HEAD_WORDS + 3), np.int64)
    tallies[:, -1] = 64 * HEAD_WORDS
    return tallies


@numba.njit(cache=True, nogil=True)
def scan(
    nearest: Numbers, tallies: Numbers, queries: Signs, heads: Signs, bodies: Signs, owners: Numbers, but: Numbers
) -> None:
    """Sorts these windows into each query's row of nearest. Heads and bodies come flat."""
    for start in range(0, len(owners), _AT_ONCE):
        block = heads[start * HEAD_WORDS : (start + _AT_ONCE) * HEAD_WORDS]
        for number in range(len(queries)):
            query, row, tally = queries[number], nearest[number], tallies[number]
            a, b, c, d, limit = query[0], query[1], query[2], query[3], tally[-1]
            for at in range(0, len(block), HEAD_WORDS):
                # An unsigned index spares the test for a negative one.
                distance = _ones(a ^ block[np.uint64(at)]) + _ones(b ^ block[np.uint64(at + 1)])
                distance += _ones(c ^ block[np.uint64(at + 2)]) + _ones(d ^ block[np.uint64(at + 3)])
                if distance <= limit:
                    place = start + at // HEAD_WORDS
                    if owners[place] not in but:
                        _insert(row, _around(query, bodies, owners, place) * OWNERS + owners[place])
                        limit = _count(tally, distance)


@numba.njit(inline="always")
def _around(query: Signs, bodies: Signs, owners: Numbers, place: int) -> int:
    first = place * LISTED_EVERY - (place > 0 and owners[place - 1] == owners[place])
    least = 64 * BODY_WORDS
    for window in range(first, (place + 1) * LISTED_EVERY):
        distance = 0
        for word in range(BODY_WORDS):
            distance += _ones(query[word] ^ bodies[np.uint64(window * BODY_WORDS + word)])
        least = min(least, distance)
    return least


@numba.njit(inline="always")
def _insert(row: Numbers, entry: int) -> None:
    place = len(row) - 1
    if entry < row[place]:
        while place and row[place - 1] > entry:
            row[place] = row[place - 1]
            place -= 1
        row[place] = entry


@numba.njit(inline="always")
def _count(tally: Numbers, distance: int) -> int:
    tally[distance] += 1
    tally[-2] += 1
    while tally[-2] > NEAR_HEADS and tally[-1] > 0:
        tally[-2] -= tally[tally[-1]]
        tally[-1] -= 1
    return int(tally[-1])


@numba.njit(cache=True, nogil=True, fastmath=True)
def best_cosine(query: Matrix, codes: Codes) -> float:
    """With any of a document's windows."""
    best, middle = np.float32(-1), np.float32(7.5)
    for window in range(len(codes)):
        product = square = np.float32(0)
        for at in range(CODE_BYTES):
            high, low = np.float32(np.uint8(codes[window, at] >> 4)), np.float32(np.uint8(codes[window, at] & 15))
            product += query[at] * (high - middle) + query[CODE_BYTES + at] * (low - middle)
            square += (high - middle) * (high - middle) + (low - middle) * (low - middle)
        best = max(best, product / np.sqrt(square))
    return float(best)

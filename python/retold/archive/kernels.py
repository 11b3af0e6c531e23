"""The inner loops of a search, compiled."""

from collections.abc import Callable
from typing import Any, cast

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
# A distance and its owner are one number, which sorts by both.
OWNERS = 2**48
NOBODY = (64 * BODY_WORDS + 1) * OWNERS
# So many heads stay in the processor's nearest cache while every query goes past them.
_AT_ONCE = 512


def _count_ones(_: Any, word: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


# Callers leave out the first argument, which numba fills in.
_ones = cast(Callable[[Any], int], intrinsic(_count_ones))


@numba.njit(cache=True, nogil=True)
def tally(counts: Numbers, queries: Signs, heads: Signs, first: int, step: int) -> None:
    """Counts, for each query and distance, the heads of a sample. Heads and bodies come flat."""
    for place in range(first, len(heads) // HEAD_WORDS, step):
        for number in range(len(queries)):
            distance = 0
            for word in range(HEAD_WORDS):
                distance += _ones(queries[number, word] ^ heads[place * HEAD_WORDS + word])
            counts[number, distance] += 1


@numba.njit(cache=True, nogil=True)
def scan(
    nearest: Numbers, limits: Numbers, queries: Signs, heads: Signs, bodies: Signs, owners: Numbers, but: Numbers
) -> None:
    """Sorts the windows whose heads are within a query's limit into its row of nearest."""
    near = np.empty(_AT_ONCE, np.int64)
    for start in range(0, len(owners), _AT_ONCE):
        block = heads[start * HEAD_WORDS : (start + _AT_ONCE) * HEAD_WORDS]
        for number in range(len(queries)):
            for hit in range(_within(near, limits[number], queries[number], block)):
                place = start + near[hit]
                entry = _around(queries[number], bodies, owners, place) * OWNERS + owners[place]
                if entry < nearest[number, -1] and owners[place] not in but:
                    _insert(nearest[number], entry)


@numba.njit()
def _within(near: Numbers, limit: int, query: Signs, heads: Signs) -> int:
    """Notes the places of the heads that are near, and says how many. Most of a search is spent here."""
    a, b, c, d, count = query[0], query[1], query[2], query[3], 0
    for place in range(len(heads) // HEAD_WORDS):
        # An unsigned index spares the test for a negative one.
        at = np.uint64(place * HEAD_WORDS)
        distance = _ones(a ^ heads[at]) + _ones(b ^ heads[at + np.uint64(1)])
        distance += _ones(c ^ heads[at + np.uint64(2)]) + _ones(d ^ heads[at + np.uint64(3)])
        if distance <= limit:
            near[count] = place
            count += 1
    return count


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


@numba.njit()
def _insert(row: Numbers, entry: int) -> None:
    place = len(row) - 1
    while place and row[place - 1] > entry:
        row[place] = row[place - 1]
        place -= 1
    row[place] = entry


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

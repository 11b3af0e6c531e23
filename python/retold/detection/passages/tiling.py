"""Soft word tiling: covers two regions with runs of words that say the same things in the same order."""

import numba
import numpy as np

from retold.detection.passages.passage import Indices, distance
from retold.encoder.vectors import Matrix

# What a skipped word costs inside a tile. Cheaper gaps let chance likenesses chain up.
GAP = 0.7
# What each further tile pays, and pays for each word between it and the rest: the price of reordering.
TILE = 3.0
TILE_DISTANCE = 0.17
# What each word that the tiles span costs, in both regions. Thin evidence over a long stretch is a shared topic.
SPAN = 0.05
MOST_TILES = 30
TAKEN = -1e4


def tile(gains: Matrix) -> tuple[float, Indices]:
    """The evidence of the best tile and of those near it that earn their place, and their pairs of words."""
    gains = gains.copy()
    tiles: list[tuple[float, Indices]] = []
    while len(tiles) < MOST_TILES and (best := _align(gains, GAP))[0] > TILE:
        (first, source_first), (last, source_last) = best[1][[0, -1]]
        gains[first : last + 1] = gains[:, source_first : source_last + 1] = TAKEN
        tiles.append(best)
    if not tiles:
        return 0, np.empty((0, 2), np.intp)
    evidence, pairs = tiles.pop(0)
    while tiles:
        low, high = pairs.min(axis=0).tolist(), pairs.max(axis=0).tolist()
        worth = [
            score - TILE - TILE_DISTANCE * sum(max(0, distance(low[s], high[s], p[0, s], p[-1, s])) for s in (0, 1))
            for score, p in tiles
        ]
        if max(worth) <= 0:
            break
        evidence += max(worth)
        pairs = np.concatenate([pairs, tiles.pop(worth.index(max(worth)))[1]])
    return float(evidence - SPAN * np.ptp(pairs, axis=0).sum()), pairs[pairs[:, 0].argsort()]


@numba.njit(cache=True, nogil=True)
def _align(gains: Matrix, gap: float) -> tuple[float, Indices]:
    """Smith and Waterman's best local alignment: its score and its pairs."""
    rows, columns = gains.shape
    scores = np.zeros((rows + 1, columns + 1), np.float32)
    best, row, column = 0.0, 0, 0
    for i in range(rows):
        score = 0.0
        for j in range(columns):
            score = max(0.0, scores[i, j] + gains[i, j], scores[i, j + 1] - gap, score - gap)
            scores[i + 1, j + 1] = score
            if score > best:
                best, row, column = score, i + 1, j + 1
    pairs = np.empty((rows, 2), np.intp)
    first = rows
    while scores[row, column] > 0:
        up, left = scores[row - 1, column], scores[row, column - 1]
        if scores[row - 1, column - 1] + gains[row - 1, column - 1] >= max(up, left) - gap:
            row, column, first = row - 1, column - 1, first - 1
            pairs[first, 0], pairs[first, 1] = row, column
        elif up >= left:
            row -= 1
        else:
            column -= 1
    return best, pairs[first:]

"""Soft word tiling: covers two regions with runs of words that say the same things in the same order."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from Bio.Align import PairwiseAligner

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
    tiles = list(islice(_tiles(gains), MOST_TILES))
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


def _tiles(gains: Matrix) -> Iterator[tuple[float, Indices]]:
    """Smith and Waterman's best local alignment, with its pairs, then the best among the words left, and so on."""
    # The aligner takes each word for a letter of its own, so that the gains can be its table of substitutions.
    words, source_words = (np.arange(size, dtype=np.int32) for size in gains.shape)
    table = np.zeros((max(gains.shape),) * 2)
    table[: len(words), : len(source_words)] = gains
    aligner = PairwiseAligner(mode="local", gap_score=-GAP, substitution_matrix=table)
    while (alignments := aligner.align(words, source_words)).score > TILE:
        corners = next(alignments).coordinates.T
        steps = np.diff(corners, axis=0).min(axis=1)
        pairs = np.concatenate([at + np.arange(step)[:, None] for at, step in zip(corners, steps, strict=False)])
        yield alignments.score, pairs
        table[corners[0, 0] : corners[-1, 0]] = table[:, corners[0, 1] : corners[-1, 1]] = TAKEN

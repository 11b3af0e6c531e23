"""Decides whether one region retells another, and where the retelling starts and ends. No other text has a say."""

import numpy as np
from numpy.typing import NDArray

from retold.detection.passages.copies import RUN_WORDS
from retold.detection.passages.likeness import likeness
from retold.detection.passages.passage import Indices, Passage, Region
from retold.detection.passages.tiling import tile
from retold.detection.sensitivity import LEAST_STRENGTH
from retold.encoder.vectors import Matrix

# A pair of words gains its likeness less this. Lower lets chance add up; higher misses loose synonyms.
CHANCE = 1.45
# The cap makes the evidence the length of an ordered run, not a few very close topic words.
MOST_LIKENESS = 3.8
# Honest writers on one topic share words. They seldom say the same thing in other words, so those count for more.
MOST_LIKENESS_OF_SAME_WORD = 2.0
# The evidence that has a strength of 1.
EVIDENCE = 28.0
# An edge sentence stays if its words follow the source at least this share as closely as the passage's do.
EDGE_SHARE = 0.5


def find_retellings(ours: Region, theirs: Region) -> list[Passage]:
    alike, weights = likeness(ours.rows, theirs.rows)
    same = ours.keys[:, None] == theirs.keys
    gains = (np.minimum(alike, np.where(same, MOST_LIKENESS_OF_SAME_WORD, MOST_LIKENESS)) - CHANCE) * weights
    gains = gains.astype(np.float32)
    copied = _in_runs(same)
    closeness = np.where(copied, MOST_LIKENESS, alike).clip(CHANCE, MOST_LIKENESS) - CHANCE
    offsets = ours.bounds[0], theirs.bounds[0]
    passages = []
    while True:
        evidence, pairs = tile(gains)
        if evidence < EVIDENCE * min(LEAST_STRENGTH.values()):
            return passages
        close = closeness[tuple(pairs.T)]
        start, end = _edges(pairs[:, 0], close, ours.bounds, copied.any(axis=1))
        source_start, source_end = _edges(pairs[:, 1], close, theirs.bounds, copied.any(axis=0))
        kept = pairs[(close > 0) & (pairs[:, 0] >= start - offsets[0]) & (pairs[:, 0] < end - offsets[0])] + offsets
        passages.append(Passage(start, end, source_start, source_end, evidence / EVIDENCE, kept))
        gains[pairs[0, 0] : pairs[-1, 0] + 1] = -EVIDENCE


def _in_runs(same: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The pairs of words that stand in a run of equal words."""
    rows, columns = (max(0, size - RUN_WORDS + 1) for size in same.shape)
    starts = np.logical_and.reduce([same[i : i + rows, i : i + columns] for i in range(RUN_WORDS)])
    inside = np.zeros_like(same)
    for i in range(RUN_WORDS):
        inside[i : i + rows, i : i + columns] |= starts
    return inside


def _edges(words: Indices, closeness: Matrix, bounds: Indices, copied: NDArray[np.bool_]) -> tuple[int, int]:
    """The stretch that follows the other region best. It starts and ends with a sentence or with a copied run."""
    profile = np.zeros(len(copied))
    profile[words] = closeness
    totals = np.append(0, np.cumsum(profile - EDGE_SHARE * profile[words.min() : words.max() + 1].mean()))
    cuts = np.union1d(bounds - bounds[0], np.flatnonzero(np.diff(copied)) + 1)
    gained = np.where(cuts[:, None] < cuts, totals[cuts] - totals[cuts][:, None], -np.inf)
    start, end = cuts[list(np.unravel_index(gained.argmax(), gained.shape))] + bounds[0]
    return int(start), int(end)

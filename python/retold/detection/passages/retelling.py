"""Decides whether one region retells another, and where the retelling starts and ends. No other text has a say."""

import numpy as np
from numpy.typing import NDArray

from retold.detection.passages.copies import RUN_WORDS
from retold.detection.passages.likeness import in_deviations, likeness
from retold.detection.passages.passage import Indices, Passage, Region
from retold.detection.passages.tiling import TAKEN, tile
from retold.detection.sensitivity import LEAST_STRENGTH
from retold.encoder.vectors import Matrix

# A pair of words gains its likeness less this. Lower lets chance add up; higher misses loose synonyms.
CHANCE = 1.7
# The cap makes the evidence the length of an ordered run, not a few very close topic words.
MOST_LIKENESS = 4.4
# Honest writers on one topic share words. They seldom say the same thing in other words, so those count for more.
MOST_LIKENESS_OF_SAME_WORD = 3.2
# The evidence that has a strength of 1.
EVIDENCE = 38.0
# An edge sentence stays if its words follow the source at least this share as closely as the passage's do.
EDGE_SHARE = 0.62


def find_retellings(ours: Region, theirs: Region) -> list[Passage]:
    cosines, weights = likeness(ours.rows, theirs.rows)
    same = ours.keys[:, None] == theirs.keys
    copied = _in_runs(same)
    alike = np.where(copied, MOST_LIKENESS, in_deviations(cosines)).clip(max=MOST_LIKENESS)
    gains = ((np.where(same, alike.clip(max=MOST_LIKENESS_OF_SAME_WORD), alike) - CHANCE) * weights).astype(np.float32)
    offsets = ours.bounds[0], theirs.bounds[0]
    passages = []
    while True:
        evidence, pairs = tile(gains)
        if evidence < EVIDENCE * min(LEAST_STRENGTH.values()):
            return passages
        close = (alike[tuple(pairs.T)] - CHANCE).clip(min=0)
        start, end = _edges(pairs[:, 0], close, ours.bounds, copied.any(axis=1))
        source_start, source_end = _edges(pairs[:, 1], close, theirs.bounds, copied.any(axis=0))
        passages.append(Passage(start, end, source_start, source_end, evidence / EVIDENCE, pairs[close > 0] + offsets))
        gains[pairs[0, 0] : pairs[-1, 0] + 1] = TAKEN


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

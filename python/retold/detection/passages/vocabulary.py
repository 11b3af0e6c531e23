"""Finds stretches of two regions that are made of the same uncommon words, in whatever order."""

import numpy as np

from retold.detection.passages.passage import Indices, Region
from retold.encoder.vectors import Matrix

# What each word of either stretch costs. It sets how dense the shared words must be.
WORD_COST = 0.08
# In every language the long words are the rare ones. A word's weight rises between these lengths.
SHORT_LETTERS, LONG_LETTERS = 2, 8
UNIT_LETTERS = 4


def shared_words(ours: Region, theirs: Region) -> Matrix:
    """What each pair of equal words is worth. Words that either region repeats are its topic, and worth little."""
    uses, source_uses = ((region.keys[:, None] == region.keys).sum(axis=1) for region in (ours, theirs))
    repeats = np.maximum.outer(uses, source_uses) * np.sqrt(np.outer(uses, source_uses))
    rarity = (ours.lengths.clip(SHORT_LETTERS, LONG_LETTERS) - SHORT_LETTERS) / UNIT_LETTERS
    worth: Matrix = ((ours.keys[:, None] == theirs.keys) * rarity[:, None] / repeats).astype(np.float32)
    return worth


def densest(worth: Matrix, cuts: Indices, source_cuts: Indices) -> tuple[float, tuple[int, int, int, int]]:
    """The evidence of the best pair of stretches between the cuts, and their starts and ends."""
    totals = np.pad(worth.cumsum(axis=0).cumsum(axis=1), (1, 0))[np.ix_(cuts, source_cuts)]
    first, last = np.triu_indices(len(cuts), 1)
    running = totals[last] - totals[first] - WORD_COST * source_cuts
    evidence = running[:, 1:] - np.minimum.accumulate(running, axis=1)[:, :-1]
    evidence -= WORD_COST * (cuts[last] - cuts[first])[:, None]
    row, column = np.unravel_index(evidence.argmax(), evidence.shape)
    source_start, source_end = source_cuts[running[row, : column + 1].argmin()], source_cuts[column + 1]
    return float(evidence[row, column]), (
        int(cuts[first[row]]),
        int(cuts[last[row]]),
        int(source_start),
        int(source_end),
    )

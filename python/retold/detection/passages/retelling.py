"""Decides whether one region retells another, and where the retelling starts and ends. No other text has a say."""

from dataclasses import replace
from math import hypot

import numpy as np
from numpy.typing import NDArray

from retold.detection.passages.copies import RUN_WORDS
from retold.detection.passages.likeness import in_deviations, likeness
from retold.detection.passages.passage import Indices, Passage, Region, distance
from retold.detection.passages.tiling import TAKEN, tile
from retold.detection.passages.vocabulary import densest, shared_words
from retold.detection.sensitivity import LEAST_STRENGTH
from retold.documents.language import in_two_languages
from retold.encoder.vectors import Matrix

# A pair of words gains its likeness less this. Lower lets chance add up; higher misses loose synonyms.
CHANCE = 2.0
# The cap makes the evidence the length of an ordered run, not a few very close topic words.
MOST_LIKENESS = 5.5
# Honest writers on one topic share words. They seldom say the same thing in other words, so those count for more.
MOST_LIKENESS_OF_SAME_WORD = 3.7
# The evidence that has a strength of 1 by itself: of words in order, and of uncommon words in any order.
ORDER_EVIDENCE = 34.0
VOCABULARY_EVIDENCE = 6.8
# Across languages no word is the same, so two honest accounts of one event look like a retelling. A real
# translation gives far more evidence, and is asked for this many times as much.
ACROSS_LANGUAGES = 1.35
# An edge sentence stays if its words follow the source at least this share as closely as the passage's do.
EDGE_SHARE = 0.65
# Edges go by how many words follow the source, so there a few very close ones count for even less.
MOST_EDGE_LIKENESS = 3.6
# Order gives the finer edges, unless it has under this share of the vocabulary's strength, as in scrambled text.
ORDER_LEADS = 0.55
# Shared words that are worth less than this say little about which sentence follows which.
LEAST_WORTH = 0.2


def find_retellings(ours: Region, theirs: Region) -> list[Passage]:
    cosines, weights = likeness(ours.rows, theirs.rows)
    same = ours.keys[:, None] == theirs.keys
    copied = _in_runs(same)
    alike = np.where(copied, MOST_LIKENESS, in_deviations(cosines)).clip(max=MOST_LIKENESS)
    gains = ((np.where(same, alike.clip(max=MOST_LIKENESS_OF_SAME_WORD), alike) - CHANCE) * weights).astype(np.float32)
    worth = shared_words(ours, theirs)
    cuts = _cuts(ours, copied), _cuts(theirs, copied.T)
    foreign = in_two_languages(ours.text, theirs.text, same.any(axis=1).mean())
    bar = ORDER_EVIDENCE * (ACROSS_LANGUAGES if foreign else 1)
    passages: list[Passage] = []
    while True:
        found = _together(_by_order(gains, alike, cuts, bar), _by_vocabulary(worth, cuts))
        if not (found := [each for each in found if each.strength >= min(LEAST_STRENGTH.values())]):
            return passages
        for each in found:
            gains[each.start : each.end], worth[each.start : each.end] = TAKEN, 0
            passages.append(each.moved(int(ours.bounds[0]), int(theirs.bounds[0])))


def _by_order(gains: Matrix, alike: Matrix, cuts: tuple[Indices, Indices], bar: float) -> Passage:
    evidence, pairs = tile(gains)
    if evidence <= 0:
        return Passage(0, 0, 0, 0, 0, pairs)
    close = (alike[tuple(pairs.T)].clip(max=MOST_EDGE_LIKENESS) - CHANCE).clip(min=0)
    ours, theirs = _edges(pairs[:, 0], close, cuts[0]), _edges(pairs[:, 1], close, cuts[1])
    return Passage(*ours, *theirs, evidence / bar, pairs[close > 0])


def _by_vocabulary(worth: Matrix, cuts: tuple[Indices, Indices]) -> Passage:
    evidence, (start, end, source_start, source_end) = densest(worth, *cuts)
    pairs = np.argwhere(worth[start:end, source_start:source_end] > LEAST_WORTH) + np.array([start, source_start])
    return Passage(start, end, source_start, source_end, max(0, evidence) / VOCABULARY_EVIDENCE, pairs)


def _together(order: Passage, vocabulary: Passage) -> list[Passage]:
    """Two kinds of evidence for one stretch add up."""
    apart = max(
        distance(order.start, order.end, vocabulary.start, vocabulary.end),
        distance(order.source_start, order.source_end, vocabulary.source_start, vocabulary.source_end),
    )
    if apart >= 0:
        return [order, vocabulary]
    leading = order if order.strength >= ORDER_LEADS * vocabulary.strength else vocabulary
    return [replace(leading, strength=hypot(order.strength, vocabulary.strength))]


def _in_runs(same: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The pairs of words that stand in a run of equal words."""
    rows, columns = (max(0, size - RUN_WORDS + 1) for size in same.shape)
    starts = np.logical_and.reduce([same[i : i + rows, i : i + columns] for i in range(RUN_WORDS)])
    inside = np.zeros_like(same)
    for i in range(RUN_WORDS):
        inside[i : i + rows, i : i + columns] |= starts
    return inside


def _cuts(region: Region, copied: NDArray[np.bool_]) -> Indices:
    """Where a passage may start or end: with a sentence, or with a copied run."""
    return np.union1d(region.bounds - region.bounds[0], np.flatnonzero(np.diff(copied.any(axis=1))) + 1)


def _edges(words: Indices, closeness: Matrix, cuts: Indices) -> tuple[int, int]:
    """The stretch that follows the other region best."""
    profile = np.zeros(cuts[-1])
    profile[words] = closeness
    held = np.append(0, np.cumsum(profile))[cuts]
    totals = held - EDGE_SHARE * profile[words.min() : words.max() + 1].mean() * cuts
    # Even where every stretch is a loss, the choice must hold some of the evidence, or it would be found for ever.
    gained = np.where(held[:, None] < held, totals - totals[:, None], -np.inf)
    start, end = np.unravel_index(gained.argmax(), gained.shape)
    return int(cuts[start]), int(cuts[end])

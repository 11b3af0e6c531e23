"""Labelled pairs of texts, and which of them train and which test."""

from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.documents.language import language_of
from retold.documents.words import WORD
from retold.errors import RetoldError

Mask = NDArray[np.bool_]
Scores = NDArray[np.float64]

# Texts that are typically this long are documents, not sentences.
DOCUMENT_WORDS = 80
# The thesis's, for a corpus that comes with no test part.
FOLDS = 5
# More groups than this share rounds, as each round costs a sweep of all the pairs.
MOST_ROUNDS = 10
# Some of the ensemble's features take time with the square of a text's length.
LONGEST_WORDS = 1000
# The language is judged on this many pairs from all over the table.
LANGUAGE_SAMPLE = 20


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    label: bool
    """Whether the first retells the second."""
    test: bool = False
    groups: frozenset[str] = frozenset()
    """It never trains while one of these is held out."""


class Round(NamedTuple):
    training: Mask
    test: Mask


@dataclass(frozen=True)
class Split:
    rounds: list[Round]
    """No pair is tested twice."""
    description: str


def labels_of(pairs: list[Pair]) -> Mask:
    return np.array([pair.label for pair in pairs], bool)


def are_documents(pairs: list[Pair]) -> bool:
    texts = {text for pair in pairs for text in (pair.first, pair.second)}
    return median(len(WORD.findall(text)) for text in texts) >= DOCUMENT_WORDS


def require_both_labels(labels: Mask, fewest: int, what: str) -> None:
    if min(labels.sum(), (~labels).sum()) < fewest:
        raise RetoldError(
            "too_few_pairs",
            f"{what} needs at least {fewest} of each label, and has {labels.sum()} labelled 1 and {(~labels).sum()} "
            "labelled 0.",
        )


def require_english_sentences(pairs: list[Pair]) -> None:
    longest = max(len(WORD.findall(text)) for pair in pairs for text in (pair.first, pair.second))
    if longest > LONGEST_WORDS or are_documents(pairs):
        raise RetoldError(
            "not_sentences", f"The ensemble is for pairs of sentences, and these texts have up to {longest:,} words."
        )
    sample = pairs[:: max(1, len(pairs) // LANGUAGE_SAMPLE)]
    for texts in ([pair.first for pair in sample], [pair.second for pair in sample]):
        if (language := language_of(" ".join(texts))) != "en":
            raise RetoldError(
                "not_english", f"The ensemble is for English, and these pairs read as {language or 'no language'}."
            )


def split(pairs: list[Pair], trains: bool = True) -> Split:
    """Where nothing is to be chosen and no pair is marked for testing, one round tests them all."""
    labels, given = labels_of(pairs), np.array([pair.test for pair in pairs])
    groups = sorted({group for pair in pairs for group in pair.groups})
    if not trains and (given.all() or not given.any()):
        everything = np.ones(len(pairs), bool)
        return Split([Round(everything, everything)], f"All {len(pairs):,} pairs are tested")
    if given.any():
        found = Split([Round(~given, given)], f"{(~given).sum():,} pairs train and {given.sum():,} test")
    elif len(groups) > 1:
        rounds = _by_group(pairs, groups)
        found = Split(
            rounds, f"{len(pairs):,} pairs, with their {len(groups):,} groups held out in {len(rounds)} rounds"
        )
    else:
        require_both_labels(labels, FOLDS, "A table with no test part")
        rounds = [Round(~test, test) for test in folds(labels)]
        found = Split(rounds, f"{len(pairs):,} pairs, with each of {FOLDS} random parts held out in turn")
    for training, _ in found.rounds if trains else []:
        require_both_labels(labels[training], 1, "The training part")
    return found


def _by_group(pairs: list[Pair], groups: list[str]) -> list[Round]:
    turn_of = {group: place % MOST_ROUNDS for place, group in enumerate(groups)}
    turns = [{turn_of[group] for group in pair.groups} for pair in pairs]
    return [
        Round(np.array([turn not in each for each in turns]), np.array([turn == min(each) for each in turns]))
        for turn in sorted(set(turn_of.values()))
    ]


def folds(labels: Mask) -> list[Mask]:
    """Parts with equal shares of each label, the same on every run."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    places = np.argsort(shuffled[np.argsort(labels[shuffled], kind="stable")])
    return [places % FOLDS == fold for fold in range(FOLDS)]

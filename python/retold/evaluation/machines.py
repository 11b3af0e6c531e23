"""Fits the ensemble's two levels of SVMs."""

from collections.abc import Iterator
from itertools import combinations
from math import comb, log

import numpy as np
from sklearn.feature_selection import RFE
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from retold.checking.batch import Progress
from retold.ensemble.file import Machine
from retold.errors import RetoldError
from retold.evaluation.choices import Clustering
from retold.evaluation.clusters import cluster
from retold.evaluation.corpus import Mask, Scores
from retold.evaluation.figures import sweep

# How closely each level follows its training set, as cross-validated on MSRP's training part. More overfits.
LOWER_C = 0.01
TOP_C = 0.1
# Feature selection drops this share of the features at a step, until half are left. Smaller steps only take longer.
SELECTION_STEP = 0.25
# Where the best F1 is looked for. The first flags every pair.
CUTS = np.array([-np.inf, *np.linspace(-0.5, 0.5, 21)])
# The paper's settings give one or two hundred. The top SVM's input has a column for each.
MOST_MACHINES = 5000


def fit(
    rows: Scores, scaled: Scores, labels: Mask, clustering: Clustering, progress: Progress
) -> tuple[list[Machine], Machine]:
    """The lower SVMs and the top one. The pairs are clustered by `rows`, and the SVMs learn from `scaled`."""
    clusters = {label: cluster(rows[labels == label], clustering) for label in (True, False)}
    count = sum(comb(len(found), min(clustering.combined, len(found))) for found in clusters.values())
    if count > MOST_MACHINES:
        raise RetoldError(
            "too_many_machines",
            f"These settings need {count:,} SVMs, and the limit is {MOST_MACHINES:,}. Lower --centroids or --combined.",
        )
    advance = progress("Training", count)
    lower = []
    for label, found in clusters.items():
        for chosen in _training_sets(labels == label, found, clustering.combined):
            # A few small clusters face all of the other label, so each label gets the same weight.
            svm = LinearSVC(C=LOWER_C, dual=False, class_weight="balanced", tol=1e-2)
            selection = RFE(svm, step=SELECTION_STEP).fit(scaled[chosen], labels[chosen])
            lower.append(_machine(selection.estimator_, selection.get_support(indices=True).tolist()))
            advance(1)
    decisions = np.column_stack([machine.margins(scaled) for machine in lower])
    top = _machine(LinearSVC(C=TOP_C, dual=False).fit(decisions, labels), list(range(len(lower))))
    return lower, _cut_for_f1(top, top.margins(decisions), labels)


def _cut_for_f1(machine: Machine, margins: Scores, labels: Mask) -> Machine:
    """An SVM aims at accuracy. F1 is best if a pair is flagged when its probability is above half of that F1.

    A sweep would find the same cut, but with the noise of a few pairs.
    """
    odds = LogisticRegression().fit(margins[:, None], labels)
    slope, half = float(odds.coef_[0, 0]), max(each.f1 for each in sweep(margins, labels, CUTS)) / 2
    bias = slope * machine.bias + float(odds.intercept_[0]) - log(half / (1 - half))
    return Machine(columns=machine.columns, weights=[slope * weight for weight in machine.weights], bias=bias)


def _training_sets(own: Mask, clusters: list[Mask], combined: int) -> Iterator[Mask]:
    """Each combination of one label's clusters, with all the pairs of the other label."""
    for some in combinations(clusters, min(combined, len(clusters))):
        chosen = ~own
        chosen[own] = np.any(some, axis=0)
        yield chosen


def _machine(svm: LinearSVC, columns: list[int]) -> Machine:
    return Machine(columns=columns, weights=svm.coef_[0].tolist(), bias=float(svm.intercept_[0]))

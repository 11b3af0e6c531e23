"""Sorts the pairs of one label into overlapping types, as Marchenko and others do."""

import numpy as np

from retold.evaluation.choices import Clustering
from retold.evaluation.corpus import Mask, Scores

# The paper clusters the rest again "with changed parameters". Slower growth makes more clusters, and the number of
# SVMs grows with its square.
EPSILON_GROWTH = 10


def cluster(rows: Scores, clustering: Clustering) -> list[Mask]:
    """Every row is in at least one of the clusters. Each round has one centroid fewer, and a wider epsilon."""
    clusters: dict[bytes, Mask] = {}
    left, count, epsilon = np.ones(len(rows), bool), clustering.centroids, clustering.epsilon
    agreeing = min(clustering.agreeing, rows.shape[1])
    while left.any():
        found = [
            left & ((np.abs(rows - centroid) <= epsilon).sum(axis=1) >= agreeing)
            for centroid in farthest(rows[left], count)
        ]
        clusters |= {members.tobytes(): members for members in found}
        left, count, epsilon = left & ~np.any(found, axis=0), max(1, count - 1), epsilon * EPSILON_GROWTH
    return list(clusters.values())


def farthest(rows: Scores, count: int) -> Scores:
    """Rows that lie far from each other. The exact choice is NP-hard, so each adds most to the sum of distances."""
    chosen = [int(np.linalg.norm(rows - rows.mean(axis=0), axis=1).argmax())]
    distances = np.zeros(len(rows))
    while len(chosen) < min(count, len(rows)):
        distances += np.linalg.norm(rows - rows[chosen[-1]], axis=1)
        distances[chosen[-1]] = -np.inf
        chosen.append(int(distances.argmax()))
    return rows[chosen]

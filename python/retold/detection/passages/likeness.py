"""How alike each word of one region is to each word of another, once what the regions are about is taken out."""

import numpy as np

from retold.encoder.vectors import Matrix


def likeness(ours: Matrix, theirs: Matrix) -> tuple[Matrix, Matrix]:
    """For each pair of words: their likeness, and how much they say compared with the rest."""
    words, split = np.concatenate([ours, theirs]), len(ours)
    words -= words.mean(axis=0)
    products = words @ words.T
    cosines, weights = np.zeros((len(ours), len(theirs)), np.float32), np.ones(len(words), np.float32)
    for side in (slice(None, split), slice(split, None)):
        across, squares = _whiten(products, split, side, words.shape[1])
        lengths = np.sqrt(squares.clip(min=1e-6))
        cosines += across / lengths[:split, None] / lengths[split:]
        weights *= lengths
    usual = np.median(weights[:split]) * np.median(weights[split:])
    return cosines, np.sqrt(np.outer(weights[:split], weights[split:]) / usual)


def in_deviations(cosines: Matrix) -> Matrix:
    """Likeness as a multiple of its spread among the words that are not each other's best partners.

    Repetitive regions have a wide spread, so their many echoes count for little. A retelling does not widen it.
    """
    rest = cosines[(cosines < cosines.max(axis=0)) | (cosines < cosines.max(axis=1, keepdims=True))]
    return cosines / max(rest.std(), 1e-3) if rest.size else cosines


def _whiten(products: Matrix, split: int, side: slice, dimensions: int) -> tuple[Matrix, Matrix]:
    """The inner products across the split, and each word's with itself, once centred and whitened by one side's words.

    A region has fewer words than dimensions, so this works on the products (the Woodbury identity), not the vectors.
    """
    towards_mean = products[:, side].mean(axis=1)
    centred = products - towards_mean - towards_mean[:, None] + towards_mean[side].mean()
    own = centred[side, side].copy()
    own[np.diag_indices_from(own)] += np.trace(own) / dimensions + 1e-3
    explained = np.linalg.inv(own) @ centred[side]
    across = centred[:split, split:] - centred[:split, side] @ explained[:, split:]
    return across, centred.diagonal() - np.einsum("ij,ij->j", centred[side], explained)

"""Groups a document's sentences into overlapping windows, the unit in which sources are searched for."""

import numpy as np
from numpy.typing import NDArray

from retold.documents.document import Document
from retold.documents.zones.bibliography import find_bibliography
from retold.documents.zones.spans import share_in
from retold.encoder.vectors import Matrix, Vectors, unit

# Longer windows tell a retelling from a shared topic better, but drown a short one.
WINDOW_WORDS = 50


def searched_pieces(document: Document) -> list[int]:
    """The pieces that are worth encoding. A list of references can be copied, but not retold."""
    references = find_bibliography(document)
    return [index for index, span in enumerate(document.pieces) if share_in(references, *span) < 1]


def sentence_bounds(document: Document, vectors: Vectors) -> NDArray[np.intp]:
    """The first word of each row of vectors, and then the number of words."""
    return np.append(np.searchsorted(document.word_starts, vectors.spans[:, 0]), len(document.words))


def sum_windows(bounds: NDArray[np.intp], rows: Matrix) -> tuple[NDArray[np.intp], Matrix]:
    """A window from each sentence on: its first word and the one after its last, and its unit vector."""
    count = max(min(1, len(rows)), int((bounds[-1] - bounds >= WINDOW_WORDS).sum()))
    ends = np.searchsorted(bounds, bounds[:count] + WINDOW_WORDS).clip(max=len(rows))
    totals = np.zeros((len(rows) + 1, rows.shape[1]), np.float32)
    np.cumsum(unit(rows) * np.sqrt(np.diff(bounds), dtype=np.float32)[:, None], axis=0, out=totals[1:])
    return np.column_stack([bounds[:count], bounds[ends]]), unit(totals[ends] - totals[:count])


def search_rows(document: Document, vectors: Vectors) -> Matrix:
    """The windows' vectors for an index. They depend on no other document. Text that was not encoded has none."""
    rows = sum_windows(sentence_bounds(document, vectors), vectors.rows.astype(np.float32))[1]
    return rows[rows.any(axis=1)]

import numpy as np
import pytest

from retold.detection.passages.candidates import _lower_inverse


@pytest.mark.parametrize("size", [1, 95, 97, 385, 768])
def test_whitening_undoes_the_spread_for_a_model_of_any_width(size):
    rows = np.random.default_rng(size).normal(size=(40, size))
    spread = rows.T @ rows + np.eye(size)
    whitening = _lower_inverse(np.linalg.cholesky(spread).astype(np.float32)).T
    assert np.allclose(whitening.T @ spread @ whitening, np.eye(size), atol=1e-3)

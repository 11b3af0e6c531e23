"""A document's sentence vectors, in the form that is stored."""

import io
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Vectors:
    """Row i stands for the text at spans[i]. The spans are kept so that a change of splitter cannot misalign them."""

    spans: NDArray[np.int32]
    rows: NDArray[np.float16]

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.save(buffer, self.spans)
        np.save(buffer, self.rows)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        buffer = io.BytesIO(data)
        return cls(np.load(buffer), np.load(buffer))


def unit(rows: Matrix) -> Matrix:
    scaled: Matrix = rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(min=1e-9)
    return scaled

"""What an ensemble's file holds. It is JSON, so loading it can run nothing."""

from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, model_validator

from retold.ensemble.features import measure
from retold.ensemble.frequencies import Frequencies
from retold.ensemble.parsing import BLANK
from retold.ensemble.similarities import similarity_names

# Raise it with any change to what a feature measures: older files are then refused, and cached features lapse.
FORMAT_VERSION = 1

Rows = NDArray[np.float64]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Header(BaseModel):
    format: Literal["retold-ensemble"]
    version: int


class Machine(_Strict):
    """A linear SVM over some of its input's columns."""

    columns: list[NonNegativeInt] = Field(min_length=1)
    weights: list[float]
    bias: float

    def margins(self, rows: Rows) -> Rows:
        margins: Rows = rows[:, self.columns] @ np.array(self.weights) + self.bias
        return margins

    def fits(self, width: int) -> bool:
        return len(self.columns) == len(self.weights) and max(self.columns) < width


class EncoderUsed(_Strict):
    model: str
    probe: list[float]


class Contents(Header, _Strict):
    encoder: EncoderUsed | None
    features: list[str]
    means: list[float]
    scales: list[Annotated[float, Field(gt=0)]]
    lower: list[Machine]
    top: Machine
    frequencies: Frequencies

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        known = [*measure(BLANK, BLANK, self.frequencies), *(similarity_names() if self.encoder else [])]
        if self.features != known or not len(known) == len(self.means) == len(self.scales):
            raise ValueError("its features are not Retold's")
        if not (self.top.fits(len(self.lower)) and all(machine.fits(len(known)) for machine in self.lower)):
            raise ValueError("its machines do not fit their inputs")
        return self

    def margins(self, rows: Rows) -> Rows:
        """Above 0 for a paraphrase. The rows are in the order of `features`."""
        scaled = (rows - self.means) / self.scales
        return self.top.margins(np.column_stack([machine.margins(scaled) for machine in self.lower]))

"""The settings of a collection."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Method = Literal["passages", "dlpdm", "ensemble"]
Sensitivity = Literal["cautious", "balanced", "keen"]
Level = Literal["low", "review", "high"]


class Settings(BaseModel):
    """The settings of a collection."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    method: Method = Field(default="passages", description="How matches are found.")
    sensitivity: Sensitivity = Field(
        default="balanced", description="How much evidence a reworded passage needs: keen asks for least."
    )
    document_threshold: float = Field(
        default=0.69, ge=0, le=1, description="dlpdm: the cosine above which two documents are compared."
    )
    sentence_threshold: float = Field(
        default=0.655, ge=0.55, le=1, description="dlpdm: the DLCPM above which a sentence is paraphrased."
    )
    review_from: float = Field(default=0.10, gt=0, le=1, description="The score at which the level is review.")
    high_from: float = Field(default=0.30, gt=0, le=1, description="The score at which the level is high.")
    shortest_match: int = Field(default=12, ge=8, le=500, description="Matches of fewer words do not count.")
    count_quotations: bool = Field(default=False, description="Whether quotations count.")
    count_bibliography: bool = Field(default=False, description="Whether the bibliography counts.")
    count_self_reuse: bool = Field(default=False, description="Whether matches with the author's other work count.")
    compare_with: Literal["collection", "archive"] = Field(
        default="archive", description="The collection alone, or the archive as well."
    )
    join_archive: bool = Field(default=True, description="Whether other collections may be compared with this one.")
    keep_days: int | None = Field(
        default=None, ge=1, le=36500, description="Days until a document is erased. Empty keeps it until it is deleted."
    )
    scan_languages: str = Field(
        default="eng",
        pattern=r"^[a-z]{3}(_[a-z]+)*(\+[a-z]{3}(_[a-z]+)*)*$",
        max_length=100,
        description="Tesseract's codes for the languages of scans, such as eng+deu.",
    )

    @model_validator(mode="after")
    def _levels_in_order(self) -> Self:
        if self.review_from > self.high_from:
            raise ValueError("review_from must not be above high_from")
        return self

    @property
    def encoded_for(self) -> Method:
        """The method whose vectors are used. The ensemble judges what `passages` proposes."""
        return "passages" if self.method == "ensemble" else self.method

    def level(self, score: float) -> Level:
        return "high" if score >= self.high_from else "review" if score >= self.review_from else "low"

"""A match: a finding as the settings leave it."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from retold.detection.finding import Finding

Exclusion = Literal[
    "quoted", "bibliography", "template", "common", "boilerplate", "not_prose", "short", "self", "dismissed"
]


class Match(Finding):
    id: str = Field(description="Stays the same while the passage and its source do.")
    excluded: Exclusion | None = Field(description="Why it is shown but not counted.")
    cited: bool = Field(description="A citation stands beside it. It still counts.")
    led_by: str | None = Field(description="The id of a better match for the same passage, under which this is listed.")
    words: int
    source_text: str = Field(description="The source's text from source_start to source_end.")


class Dismissal(BaseModel):
    """A whole source that staff have set aside or, with start and end, its matches in that stretch of the document.

    Offsets survive a new check, which may move a match's edges and so change its id.
    """

    source: str
    start: int | None = Field(default=None, ge=0)
    end: int | None = Field(default=None, ge=0)

    @model_validator(mode="after")
    def _whole_or_stretch(self) -> Self:
        if (self.start, self.end) != (None, None) and (
            self.start is None or self.end is None or self.start >= self.end
        ):
            raise ValueError("give both start and end, with start before end, or neither")
        return self

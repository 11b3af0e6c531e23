"""A match: a finding as the settings leave it."""

from typing import Literal

from pydantic import BaseModel, Field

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

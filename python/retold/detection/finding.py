"""What a method found, before exclusions and dismissals are applied to it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Kind = Literal["copied", "reworded", "translated"]


class Link(BaseModel):
    """A stretch of the document and the stretch of a source that it follows, in code points."""

    model_config = ConfigDict(frozen=True)

    start: int
    end: int
    source_start: int
    source_end: int


class Finding(Link):
    """It holds offsets and no text, so it can be stored without copying anyone's words."""

    source: str
    kind: Kind
    strength: float
    """The method's own measure of the evidence."""
    sentences: tuple[Link, ...]

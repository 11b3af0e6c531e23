"""The report: all that a page, a table or a program learns of one checked document."""

from datetime import datetime

from pydantic import BaseModel, Field

from retold.detection.entry import Role
from retold.detection.finding import Kind
from retold.detection.match import Dismissal, Match
from retold.documents.document import Notice
from retold.settings import Level, Settings


class Failure(BaseModel):
    code: str
    message: str


class RecordedDismissal(Dismissal):
    by: str
    at: datetime


class Source(BaseModel):
    source: str
    role: Role
    share: float = Field(description="The share of the document's words that count and that this source leads.")
    overlap: float = Field(description="The share in counted matches with this source, whichever source leads.")
    handed_in: datetime | None = None


class Report(BaseModel):
    document: str
    text: str = ""
    words: int = 0
    score: float = Field(default=0, description="The share of the words that are in counted matches.")
    level: Level | None = Field(default=None, description="Empty if the file could not be read.")
    kinds: dict[Kind, float] = Field(default={}, description="The score, split by kind.")
    matches: list[Match] = Field(default=[], description="In the order of the text. They may overlap.")
    sources: list[Source] = Field(default=[], description="Largest share first.")
    notices: list[Notice] = []
    dismissals: list[RecordedDismissal] = []
    handed_in: datetime | None = None
    error: Failure | None = None
    model: str = ""
    settings: Settings = Settings()

"""A report without its text and matches: all that the class overview needs of one document."""

from datetime import datetime
from typing import Self, get_args

from pydantic import BaseModel

from retold.detection.finding import Kind
from retold.documents.document import Notice
from retold.report.report import Failure, Report, Source
from retold.settings import Level, Settings


class Summary(BaseModel):
    """The fields mean what a Report's do. A stored report's JSON validates as a Summary, which skips the rest."""

    document: str
    words: int = 0
    score: float = 0
    level: Level | None = None
    kinds: dict[Kind, float] = {}
    sources: list[Source] = []
    notices: list[Notice] = []
    handed_in: datetime | None = None
    error: Failure | None = None
    model: str = ""
    settings: Settings = Settings()

    @classmethod
    def of(cls, report: "Report | Summary") -> Self:
        return cls.model_validate(report, from_attributes=True)

    @property
    def checked(self) -> bool:
        return self.error is None and self.level is not None

    @property
    def little_text(self) -> bool:
        return not self.words or any(notice.code == "little_text" for notice in self.notices)

    @property
    def scored(self) -> bool:
        """False where 0% would say "clean" of a file that could not be judged."""
        return self.checked and (self.score > 0 or not self.little_text)

    @property
    def split(self) -> dict[Kind, float]:
        """Every kind, always in the same order."""
        return {kind: self.kinds.get(kind, 0.0) for kind in get_args(Kind)}

    @property
    def matched_sources(self) -> list[Source]:
        return [source for source in self.sources if source.overlap > 0]

"""A document as it takes part in a comparison."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from retold.documents.document import Document

Role = Literal["submission", "source", "template"]


@dataclass(frozen=True, eq=False)
class Entry:
    id: str
    document: Document
    role: Role = "submission"
    work: str | None = None
    authors: frozenset[str] = frozenset()
    handed_in: datetime | None = None

    def same_work(self, other: "Entry") -> bool:
        return self.id == other.id or (self.work is not None and self.work == other.work)

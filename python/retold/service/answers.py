"""What the service answers. The client reads the same models, so this imports nothing heavy."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from retold.detection.entry import Role
from retold.report.report import Failure, RecordedDismissal, Report
from retold.settings import Level, Method, Settings


class Counts(BaseModel):
    queued: int = 0
    checking: int = 0
    done: int = 0
    failed: int = 0


class CollectionState(BaseModel):
    id: str
    settings: Settings
    documents: Counts
    settled: bool = Field(description="No check is left to do: the reports change only if something else is sent.")


class DocumentState(BaseModel):
    id: str
    collection: str
    role: Role
    authors: list[str]
    work: str | None
    handed_in: datetime | None
    received: datetime
    expires: datetime | None = Field(description="When it will be erased.")
    sha256: str = Field(description="Of the file, or of the text in UTF-8.")
    state: Literal["queued", "checking", "done", "failed"]
    error: Failure | None
    score: float | None
    level: Level | None
    report_version: int = Field(description="Goes up whenever the report changes.")


class Change(BaseModel):
    sequence: int
    id: str
    document: DocumentState | None = Field(description="As it is now. Empty if it was erased.")


class Changes(BaseModel):
    changes: list[Change]
    next: int = Field(description="Pass this as `after` in the next call.")
    more: bool


class AuthoredDocument(DocumentState):
    text: str | None
    has_file: bool = Field(description="If so, /v1/documents/{id}/file gives it.")
    report: Report | None = Field(description="As its author may see it.")


class DismissalMade(RecordedDismissal):
    document: str


class AuthorData(BaseModel):
    id: str
    documents: list[AuthoredDocument]
    dismissals: list[DismissalMade] = Field(description="What this person set aside as staff.")


class Sharing(BaseModel):
    shared: bool


class Limits(BaseModel):
    bytes: int
    words: int


class Health(BaseModel):
    worker: bool = Field(description="Whether a worker is running, with its model loaded.")
    accepting: bool = Field(description="False while the disk is too full for uploads.")


class Info(Health):
    version: str
    tenant: str
    shared: bool
    model: str
    methods: list[Method] = Field(description="`ensemble` is among them only where a trained one is installed.")
    formats: list[str]
    limits: Limits
    defaults: Settings
    settings_schema: dict[str, Any] = Field(description="Each setting's meaning and range, as JSON Schema.")
    documents: Counts

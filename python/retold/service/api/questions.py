"""What the service is sent."""

from datetime import UTC, datetime
from typing import Annotated, Self

from apiflask.fields import UploadFile
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from retold.detection.entry import Role
from retold.detection.match import Dismissal
from retold.documents.limits import MAX_CHARACTERS
from retold.report.view import Audience, Format, View
from retold.service.ids import ID_PATTERN


def _plausible(moment: datetime) -> datetime:
    if not 1000 <= moment.year <= 3000:
        raise ValueError("the year must be between 1000 and 3000")
    return moment.astimezone(UTC)


Id = Annotated[str, Field(pattern=ID_PATTERN)]
Offset = Annotated[int, Field(ge=0, le=MAX_CHARACTERS)]


class _Question(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Upload(_Question):
    collection: Id
    role: Role = "submission"
    authors: list[Id] = Field(default=[], max_length=500, description="In a form: repeated, or joined by commas.")
    work: Id | None = Field(default=None, description="Documents of one work never match each other.")
    handed_in: Annotated[AwareDatetime, AfterValidator(_plausible)] | None = None
    bulk: bool = Field(default=False, description="Nobody is waiting for it, so other work goes first.")


class TextUpload(Upload):
    text: str = Field(description="Plain text. Send HTML as a file that ends in .html.")


class FileUpload(Upload):
    file: UploadFile = Field(description="Only the suffix of its name is kept.")


class ReportQuery(_Question):
    audience: Audience = "staff"


class Rendering(View):
    format: Format = "html"


class OverviewRendering(Rendering):
    documents: list[Id] | None = Field(default=None, description="Only these, such as one group's. Empty means all.")


class NewDismissal(Dismissal, _Question):
    source: str = Field(pattern=r"^[A-Za-z0-9._:~-]{1,128}$")
    start: Offset | None = None
    end: Offset | None = None

    @model_validator(mode="after")
    def _is_a_stretch(self) -> Self:
        if (self.start is None) != (self.end is None) or (self.start or 0) > (self.end or 0):
            raise ValueError("give both start and end, in that order, or neither")
        return self


class Dismissals(_Question):
    by: Id = Field(description="Who is making this change.")
    dismissals: list[NewDismissal] = Field(max_length=10_000, description="All of them: one left out is undone.")


class ChangesQuery(_Question):
    after: int = Field(default=0, ge=0, le=2**53)
    limit: int = Field(default=500, ge=1, le=1000)

"""Who a rendered page is for, and what its host knows that the report does not."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

Audience = Literal["staff", "author"]
Format = Literal["html", "csv", "pdf"]

# Browsers drop control characters and read a backslash as a slash, so either could disguise a scheme or a host.
_DISGUISE = re.compile(r"[\x00-\x1f\x7f\\]|^\s")
_ABSOLUTE = re.compile(r"https?://(?:[\w-]+(?:\.[\w-]+)*\.?|\[[0-9a-f:.]+\])(?::\d{1,5})?(?:[/?#]|$)", re.I | re.A)
_NOT_RELATIVE = re.compile(r"//|[^/?#]*:")


def _check_address(address: str) -> str:
    if _DISGUISE.search(address) or (_NOT_RELATIVE.match(address) and not _ABSOLUTE.match(address)):
        raise ValueError("an address must be relative, or start with http:// or https:// and a host")
    return address


Address = Annotated[str, Field(min_length=1, max_length=4000), AfterValidator(_check_address)]


class View(BaseModel):
    """How to show a report or an overview."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    audience: Audience = Field(default="staff", description="An author sees only their own text and its score.")
    language: str = Field(
        default="en", max_length=35, description="Such as de or de-AT. An unknown one falls back to English."
    )
    title: str = Field(default="", max_length=1000, description="The collection's name.")
    labels: dict[str, str] = Field(
        default={}, description="What to call documents and dismissers, by id. An id with no label is shown as it is."
    )
    links: dict[str, Address] = Field(default={}, description="The address of each document's report, by id.")
    dismiss_url: Address | None = Field(default=None, description="Where the page posts its dismissals.")
    dismiss_token: str | None = Field(default=None, max_length=4000, description="Sent back with the dismissals.")

    def label(self, identifier: str) -> str:
        return self.labels.get(identifier) or identifier

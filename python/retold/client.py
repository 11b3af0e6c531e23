"""Talks to a Retold service."""

import time
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, Self, TypeVar

import requests
from pydantic import BaseModel, ValidationError

from retold.detection.entry import Role
from retold.detection.match import Dismissal
from retold.errors import RetoldError
from retold.report.report import Failure, Report
from retold.report.view import Audience, Format, View
from retold.service.answers import AuthorData, Change, Changes, CollectionState, DocumentState, Info
from retold.service.ids import ID_RULE, is_id
from retold.settings import Settings

POLL_SECONDS = 0.2
# The wait before a call is tried again. It doubles each time.
FIRST_WAIT_SECONDS = 0.25

Answer = TypeVar("Answer", bound=BaseModel)


class ServiceError(RetoldError):
    """The service refused a call, or could not be reached: then the status is None."""

    def __init__(self, code: str, message: str, status: int | None = None) -> None:
        super().__init__(code, message)
        self.status = status


class Client:
    """One tenant's calls. Every call is safe to repeat, so one that breaks off is tried again. For one thread."""

    def __init__(self, url: str, key: str, *, timeout: float = 120, retries: int = 5) -> None:
        self._url = url.rstrip("/")
        self._timeout = timeout
        self._retries = retries
        key = key.strip()
        if not (key.isascii() and key.isprintable()):
            raise ServiceError("bad_key", "The key has characters that no key has. Copy it again.")
        self._session = requests.Session()
        # Set as a header, it would be overwritten by an entry in ~/.netrc.
        self._session.auth = _Bearer(key)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.close()

    def info(self) -> Info:
        return _read(Info, self._call("GET", "info"))

    def put_collection(self, collection: str, settings: Settings | None = None) -> CollectionState:
        body = (settings or Settings()).model_dump()
        return _read(CollectionState, self._call("PUT", "collections", collection, json=body))

    def collection(self, collection: str) -> CollectionState:
        return _read(CollectionState, self._call("GET", "collections", collection))

    def wait(self, collection: str, timeout: float | None = None) -> CollectionState:
        """Returns when the collection has settled."""
        began = time.monotonic()
        while not (state := self.collection(collection)).settled:
            if timeout is not None and time.monotonic() - began > timeout:
                raise ServiceError("not_settled", f"The collection had not settled after {timeout:g} seconds.")
            time.sleep(POLL_SECONDS)
        return state

    def put_document(
        self,
        document: str,
        collection: str,
        content: str | bytes,
        *,
        suffix: str = "",
        role: Role = "submission",
        authors: Iterable[str] = (),
        work: str | None = None,
        handed_in: datetime | None = None,
        bulk: bool = False,
    ) -> DocumentState:
        """The content is a text, or a file's bytes with a suffix such as ".docx"."""
        fields = {
            "collection": collection,
            "role": role,
            "authors": [authors] if isinstance(authors, str) else list(authors),
            "work": work,
            "handed_in": handed_in and handed_in.isoformat(),
            "bulk": bulk,
        }
        body: dict[str, Any]
        if isinstance(content, str):
            body = {"json": {**fields, "text": content}}
        else:
            body = {"data": fields, "files": {"file": (f"file.{suffix.lstrip('.')}".rstrip("."), content)}}
        return _read(DocumentState, self._call("PUT", "documents", document, **body))

    def document(self, document: str) -> DocumentState:
        return _read(DocumentState, self._call("GET", "documents", document))

    def check(self, document: str) -> DocumentState:
        return _read(DocumentState, self._call("POST", "documents", document, "check"))

    def report(self, document: str, audience: Audience = "staff") -> Report:
        return _read(Report, self._call("GET", "documents", document, "report", params={"audience": audience}))

    def file(self, document: str) -> bytes:
        return self._call("GET", "documents", document, "file").content

    def render(self, document: str, format: Format = "html", view: View | None = None) -> bytes:
        body = {**(view or View()).model_dump(), "format": format}
        return self._call("POST", "documents", document, "render", json=body).content

    def render_overview(
        self, collection: str, format: Format = "html", view: View | None = None, documents: list[str] | None = None
    ) -> bytes:
        body = {**(view or View()).model_dump(), "format": format, "documents": documents}
        return self._call("POST", "collections", collection, "render", json=body).content

    def dismiss(self, document: str, dismissals: Iterable[Dismissal], by: str) -> DocumentState:
        """These replace the document's dismissals."""
        listed = [dismissal.model_dump(include=set(Dismissal.model_fields)) for dismissal in dismissals]
        body = {"by": by, "dismissals": listed}
        return _read(DocumentState, self._call("PUT", "documents", document, "dismissals", json=body))

    def changes(self, after: int = 0) -> Iterator[Change]:
        """Keep the last one's sequence, and pass it next time."""
        more = True
        while more:
            page = _read(Changes, self._call("GET", "changes", params={"after": after}))
            yield from page.changes
            after, more = page.next, page.more

    def author(self, author: str) -> AuthorData:
        return _read(AuthorData, self._call("GET", "authors", author))

    def share(self, shared: bool) -> None:
        self._call("PUT", "sharing", json={"shared": shared})

    def delete_document(self, document: str) -> None:
        self._call("DELETE", "documents", document)

    def delete_collection(self, collection: str) -> None:
        self._call("DELETE", "collections", collection)

    def delete_author(self, author: str) -> None:
        self._call("DELETE", "authors", author)

    def _call(self, method: str, *path: str, **options: Any) -> requests.Response:
        if not all(map(is_id, path)):
            raise ServiceError("invalid", ID_RULE)
        address = "/".join([self._url, "v1", *path])
        # urllib3's own retries would miss an answer that breaks off after its headers.
        for attempt in range(self._retries):
            try:
                return self._try(method, address, options)
            except ServiceError as error:
                if error.code != "unreachable" and error.status not in (502, 503, 504):
                    raise
            time.sleep(FIRST_WAIT_SECONDS * 2**attempt)
        return self._try(method, address, options)

    def _try(self, method: str, address: str, options: dict[str, Any]) -> requests.Response:
        try:
            response = self._session.request(method, address, timeout=self._timeout, allow_redirects=False, **options)
        except requests.exceptions.SSLError as error:
            raise ServiceError("bad_tls", f"{self._url} has no TLS certificate that is trusted here.") from error
        except ValueError as error:
            raise ServiceError("bad_address", f"{self._url} is not an address like http://host:8600.") from error
        except requests.RequestException as error:
            raise ServiceError("unreachable", f"No service answers at {self._url}.") from error
        if response.status_code >= 300:
            failure = _read(Failure, response)
            raise ServiceError(failure.code, failure.message, response.status_code)
        return response


class _Bearer(requests.auth.AuthBase):
    def __init__(self, key: str) -> None:
        self._key = key

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._key}"
        return request


def _read(model: type[Answer], response: requests.Response) -> Answer:
    try:
        return model.model_validate_json(response.content)
    except ValidationError:
        message = f"The answer, with status {response.status_code}, is not Retold's. Check the address and any proxy."
        raise ServiceError("bad_answer", message, response.status_code) from None

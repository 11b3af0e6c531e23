"""Reads an upload from a request, or refuses it."""

from pathlib import PurePosixPath
from typing import Any

from flask import request
from pydantic import ValidationError

from retold.archive.documents import Content
from retold.archive.refusals import DiskFullError
from retold.documents.formats import SUFFIXES, identify
from retold.documents.limits import MAX_BYTES, MEGABYTE
from retold.documents.refusals import refusal
from retold.errors import UnreadableError
from retold.service.api.access import configuration, database
from retold.service.api.errors import invalid
from retold.service.api.questions import FileUpload, TextUpload, Upload

# For the fields beside the file.
FIELD_BYTES = MEGABYTE // 2


def receive() -> tuple[Upload, Content]:
    request.max_content_length = MAX_BYTES + FIELD_BYTES
    upload: Upload
    try:
        if request.mimetype == "multipart/form-data":
            upload = FileUpload.model_validate(_form())
            content = Content(upload.file.read(), _nameless(upload.file.filename or ""))
        else:
            upload = TextUpload.model_validate(request.get_json(force=True))
            content = Content(upload.text.encode(), None)
    except ValidationError as error:
        raise invalid(error) from None
    if len(content.data) > MAX_BYTES:
        raise refusal("too_large")
    if not has_room(len(content.data)):
        raise DiskFullError
    return upload, content


def has_room(size: int) -> bool:
    # It is written twice: to the log, and from there to the database.
    room = database().room()
    return room is None or room > configuration().reserve_mb * MEGABYTE + 2 * size


def _form() -> dict[str, Any]:
    # A form has no null, so a field that was left empty counts as not sent.
    fields: dict[str, Any] = {name: value for name, value in request.form.items() if value} | request.files.to_dict()
    fields["authors"] = [author for value in request.form.getlist("authors") for author in value.split(",") if author]
    return fields


def _nameless(name: str) -> str:
    """A suffix that is read as the name's own would be. An unknown one may be part of a person's name."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in SUFFIXES:
        return suffix
    try:
        identify(b"", suffix)
    except UnreadableError:
        return ".unknown"
    return ""

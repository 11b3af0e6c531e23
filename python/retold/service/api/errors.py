"""Turns every failure into JSON with a stable code and a sentence."""

import errno
import logging
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import request
from pydantic import ValidationError
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException

from retold.archive.refusals import BusyError, DiskFullError, MissingError, NotReadyError
from retold.documents.limits import MEGABYTE
from retold.errors import RetoldError
from retold.report.report import Failure

ERROR_SCHEMA = Failure.model_json_schema()

_STATUS_OF = {MissingError: 404, NotReadyError: 409, BusyError: 503, DiskFullError: 507}
_PLAIN = {
    400: ("bad_request", "The request's body could not be read. It must be JSON, or a form with a file."),
    401: ("bad_key", "The key is missing, wrong or revoked. Ask the service's administrator for one."),
    404: ("not_found", "The service has no such call. Check its address."),
    405: ("wrong_method", "This address does not take that method."),
    500: ("internal_error", "The service failed. Try again, and tell its administrator if that does not help."),
    503: ("busy", "The service cannot reach its database just now. Try again in a moment."),
}
# Enough to act on, however much was wrong.
_FAULTS_SHOWN = 5

Answer = tuple[dict[str, str], int, dict[str, Any]]

log = logging.getLogger(__name__)


def answer_errors(app: APIFlask) -> None:
    app.error_processor(_framework)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(Exception, _other)


def _framework(error: HTTPError) -> Answer:
    if error.status_code == 422 and isinstance(error.detail, dict):
        return _invalid([(field, says[0]) for fields in error.detail.values() for field, says in fields.items()])
    return _plain(error.status_code, dict(error.headers))


def _http(error: HTTPException) -> Answer:
    if error.code == 413:
        limit = (request.max_content_length or 0) // MEGABYTE
        return _answer(413, "too_large", f"The request is larger than the limit of {limit} MB.")
    return _plain(error.code or 500, {name: value for name, value in error.get_headers() if name == "Allow"})


def _other(error: Exception) -> Answer:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        error = DiskFullError()
    if isinstance(error, RetoldError):
        status = 413 if error.code == "too_large" else _STATUS_OF.get(type(error), 422)
        return _answer(status, error.code, error.message)
    log.exception("%s failed", request.url_rule)
    return _plain(503, {"Retry-After": "5"}) if isinstance(error, OperationalError) else _plain(500, {})


def invalid(error: ValidationError) -> RetoldError:
    body, _, _ = _invalid([(".".join(map(str, fault["loc"])), fault["msg"]) for fault in error.errors()])
    return RetoldError(body["code"], body["message"])


def _invalid(faults: list[tuple[str, str]]) -> Answer:
    sentences = (
        ("" if field in ("", "_schema") else f"{field[:80]}: ") + says.removeprefix("Value error, ").rstrip(".") + "."
        for field, says in faults[:_FAULTS_SHOWN]
    )
    return _answer(422, "invalid", " ".join(sentences))


def _plain(status: int, headers: dict[str, Any]) -> Answer:
    code, message = _PLAIN.get(status, _PLAIN[400 if status < 500 else 500])
    return {"code": code, "message": message}, status, headers


def _answer(status: int, code: str, message: str) -> Answer:
    return {"code": code, "message": message}, status, {}

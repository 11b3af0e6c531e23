"""Answers that are not JSON."""

from typing import Any

from flask import Response

from retold.report.view import Format

_TYPES: dict[Format, str] = {"html": "text/html", "csv": "text/csv", "pdf": "application/pdf"}


def answers_with(*types: str) -> Any:
    """For the OpenAPI document."""
    return {200: {"description": "The content", "content": {kind: {} for kind in types}}}


PAGE = answers_with(*_TYPES.values())


def page(data: bytes, format: Format) -> Response:
    return Response(data, mimetype=_TYPES[format])

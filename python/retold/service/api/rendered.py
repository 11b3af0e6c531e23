"""Answers that are not JSON."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from flask import Response

from retold.report.view import Format
from retold.service.api.pdf_turns import pdf_turn

_TYPES: dict[Format, str] = {"html": "text/html", "csv": "text/csv", "pdf": "application/pdf"}


def answers_with(*types: str) -> Any:
    """For the OpenAPI document."""
    return {200: {"description": "The content", "content": {kind: {} for kind in types}}}


PAGE = answers_with(*_TYPES.values())


def page(render: Callable[[], bytes], format: Format) -> Response:
    with pdf_turn() if format == "pdf" else nullcontext():
        return Response(render(), mimetype=_TYPES[format])

"""Reads the prose in a JSON file's string values."""

import json
import re

from retold.documents.extraction.draft import Draft
from retold.documents.refusals import refusal

# Ids, addresses and codes are one run of ASCII.
_CODE = re.compile(r"[!-~]*")


def read_json(source: str, draft: Draft) -> None:
    try:
        waiting = [json.loads(source, strict=False)]
    except json.JSONDecodeError as error:
        raise refusal("invalid_json", error.lineno) from error
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting.extend(reversed(value.values()))
        elif isinstance(value, list):
            waiting.extend(reversed(value))
        elif isinstance(value, str) and not _CODE.fullmatch(value):
            draft.add(value)

"""Reads the prose in a JSON file's string values."""

import json
import re

from retold.documents.extraction.draft import Draft

# Ids, addresses and codes are one run of ASCII.
_CODE = re.compile(r"[!-~]*")


def read_json(source: str, draft: Draft) -> None:
    waiting = [json.loads(source, strict=False)]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting.extend(reversed(value.values()))
        elif isinstance(value, list):
            waiting.extend(reversed(value))
        elif isinstance(value, str) and not _CODE.fullmatch(value):
            draft.add(value)

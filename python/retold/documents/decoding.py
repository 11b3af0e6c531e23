"""Turns bytes into text."""

from collections.abc import Iterable
from contextlib import suppress

from retold.documents.refusals import refusal

# UTF-16 without its mark can be valid UTF-8 too, but has a zero byte at least for each space. Real UTF-8 has strays.
WIDE_ZERO_SHARE = 0.02


def decode(data: bytes, encodings: Iterable[str] | None = None) -> str:
    # chardet lets a text's own words overrule its bytes: it takes valid UTF-8 that holds "~{ab~}" for Chinese.
    if data.rstrip(b"\0").count(0) <= WIDE_ZERO_SHARE * len(data):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True, include_encodings=encodings)["encoding"]
    if encoding is None:
        raise refusal("unsupported")
    return data.decode(encoding, errors="replace").removeprefix("\ufeff")

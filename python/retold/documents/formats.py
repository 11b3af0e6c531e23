"""Which formats Retold reads, and how it tells them apart."""

import re
from typing import Literal

from retold.documents.refusals import refusal

Format = Literal["text", "markdown", "latex", "json", "html", "rtf", "ole", "package", "pdf", "picture"]
"""`ole` is the container of .doc and of locked Office files; `package` is the zip of .docx, .odt, .pptx and .epub."""

_FORMATS: dict[Format, tuple[str, ...]] = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "latex": (".tex",),
    "json": (".json",),
    "html": (".html", ".htm", ".xhtml"),
    "rtf": (".rtf",),
    "ole": (".doc",),
    "package": (".docx", ".odt", ".pptx", ".epub"),
    "pdf": (".pdf",),
    "picture": (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".gif", ".bmp"),
}
_BY_SUFFIX = {suffix: format for format, suffixes in _FORMATS.items() for suffix in suffixes}
SUFFIXES = tuple(_BY_SUFFIX)

_SIGNATURES: dict[Format, bytes] = {
    "pdf": rb"\s*%PDF-\d\.\d[ \t]*[\r\n%]",
    "rtf": rb"\s*\{\\rtf1?\\",
    "ole": rb"\xd0\xcf\x11\xe0",
    "package": rb"PK\x03\x04|PK\x05\x06",
    "picture": rb"\xff\xd8\xff|\x89PNG|II\*\0|MM\0\*|RIFF....WEBP|GIF8[79]a.{0,8}[\0\x80-\xff]|BM....\0\0\0\0",
}
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE)
# What follows the dot of "J. Smith" or "draft 1.2" names no format.
_SUFFIX = re.compile(r"\.(?!\d+$)[a-z0-9]{1,8}")


def identify(data: bytes, suffix: str) -> Format:
    """A file's own signature counts for more than its suffix, which people change."""
    head = data[:1024]
    for format, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return format
    suffix = suffix.lower() if _SUFFIX.fullmatch(suffix.lower()) else ""
    if suffix in ("", ".doc") and _WEB_PAGE.match(head):
        return "html"
    named = _BY_SUFFIX.get(suffix) if suffix else "text"
    if named is None:
        raise refusal("unsupported")
    # A PDF may have other bytes before its signature.
    if named in _SIGNATURES and not (named == "pdf" and b"%PDF-" in head):
        raise refusal("damaged")
    return named

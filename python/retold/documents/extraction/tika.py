"""Reads Word, PowerPoint, RTF and EPUB files with Apache Tika."""

import os
import re
import resource
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import iscc_tika
from lxml import etree

from retold.documents import limits
from retold.documents.extraction.draft import Draft
from retold.documents.extraction.markup import FOOTNOTE, QUOTE_STYLE, empty, read_markup
from retold.documents.refusals import refusal

QUOTE_MARK = "\uf8fe"
"""A private character with which a caller marks a paragraph as a quotation."""

_DOCUMENT_TYPE = re.compile(r"msword|ms-word|wordprocessingml|presentationml|powerpoint|rtf|epub")
_NOT_THE_AUTHORS_TEXT = {"comment", "slide-comment", "header", "footer", "embedded", "package-entry"}


def read_with_tika(data: bytes, draft: Draft) -> None:
    # Tika puts a replacement character for each control character, such as the mark of a footnote.
    xhtml = _xhtml(data).replace("\ufffd".encode(), b"")
    root = etree.fromstring(xhtml, etree.XMLParser(resolve_entities=False, huge_tree=True, recover=True))
    for element in list(root.iter(etree.Element)):
        element.tag = etree.QName(element).localname
    for element in root.findall(".//*[@class]"):
        kind = element.get("class", "")
        if element.tag == "div" and kind in _NOT_THE_AUTHORS_TEXT:
            empty(element)
            element.tag = "span"
        elif element.tag == "div" and kind in ("footnote", "endnote"):
            element.tag = FOOTNOTE
            element.tail = (element.tail or "").removeprefix("\n")
        elif element.tag == "p" and QUOTE_STYLE.search(kind):
            element.tag = "blockquote"
    for text in root.xpath("//text()[contains(., $mark)]", mark=QUOTE_MARK):
        holder = text.getparent()
        setattr(holder, "tail" if text.is_tail else "text", text.replace(QUOTE_MARK, ""))
        if (paragraph := holder if holder.tag == "p" else next(holder.iterancestors("p"), None)) is not None:
            paragraph.tag = "blockquote"
    read_markup(root, draft)


def _xhtml(data: bytes) -> bytes:
    office = iscc_tika.OfficeParserConfig().set_include_headers_and_footers(False)
    office = office.set_include_slide_master_content(False).set_concatenate_phonetic_runs(False)
    extractor = iscc_tika.Extractor().set_xml_output(True).set_office_config(office)
    extractor = extractor.set_ocr_config(iscc_tika.TesseractOcrConfig().set_skip_ocr(True))
    # Given bytes, Tika would copy them to a named file, which outlives a killed process. This one has no name.
    with _nameless_file() as file:
        file.write(data)
        file.seek(0)
        with _no_file_writes():
            # The calls that return a string cut it short, and destroy letters beyond the BMP.
            stream, metadata = extractor.extract_file(f"/dev/fd/{file.fileno()}")
            if "EncryptedDocumentException" in str(metadata.get("X-TIKA:warning")):
                raise refusal("locked")
            xhtml = bytearray()
            while chunk := stream.read(1 << 16):
                xhtml += chunk
                if len(xhtml) > limits.MAX_BYTES:
                    raise refusal("too_long")
    if not _DOCUMENT_TYPE.search(str(metadata.get("Content-Type"))):
        raise refusal("unsupported")
    return bytes(xhtml)


def _nameless_file() -> IO[bytes]:
    if sys.platform == "linux":
        return os.fdopen(os.memfd_create("document"), "w+b")
    return tempfile.TemporaryFile()


@contextmanager
def _no_file_writes() -> Iterator[None]:
    """Tika would also copy embedded files to disk. It skips those that it cannot."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)

"""Reads a PDF page by page: from its text layer where that serves, and by OCR where it does not."""

from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium
import regex

from retold.documents import limits
from retold.documents.extraction.draft import Draft
from retold.documents.extraction.layout import Line, read_pages
from retold.documents.extraction.ocr import Scan, Scanner
from retold.documents.extraction.pdf_text import TextLayer, render
from retold.documents.refusals import refusal

# A page with fewer letters may be a scan under a typed heading or a scanner's stamp. Higher reads more figures by OCR.
TYPED_PAGE_LETTERS = 400
# A page with fewer has not even a caption, so whatever it shows is expected to be text.
CAPTION_LETTERS = 40
# The share of such a page that pictures must cover.
PICTURE_SHARE = 0.25
# On a page with no text, pictures that cover less than this are a logo.
LOGO_SHARE = 0.03
# So many shapes on a page with no text may be letters saved as outlines.
OUTLINE_SHAPES = 20
# The share of characters without a meaning from which a text layer is useless.
GARBLED_SHARE = 0.3
# The longer side in pixels: A4 at about 250 dpi.
SCAN_SIDE = 3000

_MEANINGLESS = regex.compile(r"[\p{Co}\p{Cc}\ufffd]")


def read_pdf(data: bytes, draft: Draft, scanner: Scanner) -> None:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise refusal("locked" if locked else "damaged") from error
    with closing(pdf):
        pages: list[list[Line]] = []
        scans = []
        characters = 0
        for index in range(len(pdf)):
            with closing(pdf[index]) as page:
                lines = TextLayer(page).lines(draft)
                text = "".join(line.text for line in lines)
                garbled = len(_MEANINGLESS.findall(text)) > GARBLED_SHARE * len(text)
                if garbled or _is_scan(page, len(text)):
                    scans.append(index)
                pages.append([] if garbled else lines)
            if (characters := characters + len(text)) > limits.MAX_CHARACTERS:
                raise refusal("too_long")
        if len(scans) > limits.MAX_SCANNED_PAGES:
            raise refusal("too_many_pages")
        scanned = scanner.read(_scan(pdf, index, _length(pages[index])) for index in scans)
        for index, lines in zip(scans, scanned, strict=True):
            # OCR reads the typed text again, less well, so it must find clearly more.
            if _length(lines) > 1.2 * _length(pages[index]):
                pages[index] = lines
    read_pages(pages, draft)


def _scan(pdf: pypdfium2.PdfDocument, index: int, typed: int) -> Scan:
    from retold.documents.extraction.pictures import as_scan

    with closing(pdf[index]) as page:
        return as_scan(render(page, SCAN_SIDE).to_pil().convert("L"), whole_page=typed < CAPTION_LETTERS)


def _length(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _is_scan(page: pypdfium2.PdfPage, letters: int) -> bool:
    if letters >= TYPED_PAGE_LETTERS:
        return False
    shapes, covered = 0, 0.0
    for thing in page.get_objects(filter=(pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH)):
        shapes += 1
        if thing.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            box, form = thing.get_bounds(), thing.container
            while form is not None:
                box, form = form.get_matrix().on_rect(*box), form.container
            covered += (box[2] - box[0]) * (box[3] - box[1])
    width, height = page.get_size()
    nearly_blank = letters < CAPTION_LETTERS
    return bool(
        covered > PICTURE_SHARE * width * height
        or (nearly_blank and (covered > LOGO_SHARE * width * height or shapes >= OUTLINE_SHAPES))
    )

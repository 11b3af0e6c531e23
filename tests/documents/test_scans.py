from io import BytesIO

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter, ImageOps

from retold.documents.reader import Reader
from retold.errors import UnreadableError
from tests.documents.builders import PROSE, QUOTATION, codes, docx, page_picture, pdf, saved, typeset

PAGE = page_picture()


def turned_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(PAGE.rotate(90, expand=True), "JPEG", exif=exif)


def in_shadow():
    light = Image.linear_gradient("L").rotate(90).resize(PAGE.size).point(lambda shade: 70 + shade * 0.7)
    return saved(ImageChops.multiply(PAGE, light), "JPEG")


SCANS = {
    "pdf": lambda: saved(PAGE, "PDF"),
    "exif": turned_by_exif,
    "tilted": lambda: saved(PAGE.rotate(-12, Image.Resampling.BICUBIC, expand=True, fillcolor=255), "PNG"),
    "sideways": lambda: saved(PAGE.rotate(90, expand=True), "PNG"),
    "upside down": lambda: saved(PAGE.rotate(180), "TIFF"),
    "shadow": in_shadow,
    "dark screen": lambda: saved(ImageOps.invert(PAGE), "PNG"),
    "transparent": lambda: saved(Image.merge("LA", (Image.new("L", PAGE.size), ImageOps.invert(PAGE))), "PNG"),
    "pasted into Word": lambda: docx("<w:p/>", extra={"word/media/image1.png": saved(PAGE, "PNG")}),
}


@pytest.mark.parametrize("kind", SCANS)
def test_a_scan_is_read_and_says_so(reader, kind):
    document = reader.read(SCANS[kind](), "")
    assert "so that silt settles and the water spreads into the meadows" in document.text
    assert codes(document) == ["ocr"]


def test_a_scanned_page_among_typed_ones_is_read(reader):
    file = BytesIO()
    with pypdfium2.PdfDocument(pdf(typeset(QUOTATION))) as typed, pypdfium2.PdfDocument(saved(PAGE, "PDF")) as scan:
        typed.import_pages(scan)
        typed.save(file)
    document = reader.read(file.getvalue(), ".pdf")
    assert document.text.startswith(f"{QUOTATION}\n\n{PROSE[:40]}")
    assert codes(document) == ["ocr"]


@pytest.mark.parametrize("format", ["PDF", "TIFF"])
def test_pages_that_are_read_at_once_keep_their_order(reader, format):
    names = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
    # The first is long and upside down, so that the next is done before it.
    first, *rest = [page_picture(f"{names[0]} {PROSE}").rotate(180)] + [
        page_picture(f"The market is held on {name} morning.") for name in names[1:]
    ]
    document = reader.read(saved(first, format, save_all=True, append_images=rest), "")
    assert [word for word in document.text.split() if word in names] == names


def test_a_poor_reading_names_the_setting(reader):
    page = PAGE.filter(ImageFilter.GaussianBlur(4))
    page.paste(PAGE.crop((0, 0, 1100, 100)))
    (notice,) = (notice for notice in reader.read(saved(page, "PNG"), ".png").notices if notice.code == "poor_ocr")
    assert "scan_languages" in notice.message


def test_a_picture_without_text_is_refused(refusal):
    assert refusal(saved(Image.radial_gradient("L"), "JPEG"), ".jpg").code == "no_text"


def test_a_missing_language_names_its_package(refusal):
    error = refusal(saved(PAGE, "PNG"), ".png", "eng+zzz_old")
    assert error.code == "ocr_missing"
    assert error.message.endswith("apt install tesseract-ocr-zzz-old")


def test_a_missing_tesseract_names_its_package(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with Reader() as reader, pytest.raises(UnreadableError, match=r"apt install tesseract-ocr$"):
        reader.read(saved(PAGE, "PDF"), ".pdf")

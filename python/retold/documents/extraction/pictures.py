"""Prepares photos and scans for OCR: evens out the light, and sets the lines level."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO

import numpy as np
from PIL import Image, ImageFilter, ImageOps, ImageSequence

from retold.documents import limits
from retold.documents.extraction.draft import Draft
from retold.documents.extraction.layout import read_pages
from retold.documents.extraction.ocr import Scan, Scanner
from retold.documents.refusals import refusal

# The longer side in pixels. A4 at 300 dpi is 3,508: more is slower, and reads no better.
LARGEST_SIDE = 3500
# Smaller pictures, such as screenshots, are enlarged, by 3 at most.
SMALLEST_SIDE = 2000
# A pasted picture no larger than this holds no page.
LOGO_SIDE = 500
# The tilt is measured on a copy of this size, from at most this many dots of ink.
SKETCH_SIDE = 1000
SKETCH_DOTS = 30_000
# Tesseract copes with a smaller tilt than this, and turning blurs.
LEAST_TILT_DEGREES = 0.5

_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP")


def read_picture(file: bytes, draft: Draft, scanner: Scanner) -> None:
    read_pages(list(scanner.read(map(as_scan, _pages(file)))), draft)


def read_pasted_pictures(files: list[bytes], draft: Draft, scanner: Scanner) -> None:
    def scans() -> Iterator[Scan]:
        for file in files:
            # A broken picture does not spoil the document around it.
            with suppress(OSError):
                yield from (as_scan(page, whole_page=False) for page in _pages(file) if max(page.size) > LOGO_SIDE)

    read_pages(list(scanner.read(scans())), draft)


def as_scan(page: Image.Image, whole_page: bool = True) -> Scan:
    # Shrunk at once, since several pages are held while they wait.
    side = max(page.size)
    return Scan(_turns(_resized(page, min(max(side, SMALLEST_SIDE), LARGEST_SIDE, 3 * side))), whole_page)


def _pages(file: bytes) -> Iterator[Image.Image]:
    Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS
    warnings.simplefilter("error", Image.DecompressionBombWarning)
    try:
        picture = Image.open(BytesIO(file), formats=_FORMATS)
        # The further frames of other formats are previews or animation.
        for frame in ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]:
            frame.draft("L", (LARGEST_SIDE, LARGEST_SIDE))
            yield _grey(ImageOps.exif_transpose(frame))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise refusal("too_many_pixels") from error


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("L")


def _turns(page: Image.Image) -> Iterator[Image.Image]:
    page = _evenly_lit(page)
    tilt = _tilt(page)
    if tilt is None:
        return
    for degrees in (tilt, tilt + 180, tilt + 90, tilt + 270):
        square = 90 * round(degrees / 90)
        turn = square if abs(degrees - square) < LEAST_TILT_DEGREES else degrees
        yield page.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def _resized(page: Image.Image, side: int) -> Image.Image:
    scale = side / max(page.size)
    return page.resize((max(1, round(page.width * scale)), max(1, round(page.height * scale))))


def _evenly_lit(page: Image.Image) -> Image.Image:
    """Divides the page by the brightness of its paper, since one threshold would turn a shadow black."""
    sketch = _resized(page, SKETCH_SIDE // 4)
    shades = np.asarray(sketch)
    if np.median(shades) < min(100, shades.mean()) and np.percentile(shades, 90) < 128:
        page, sketch = ImageOps.invert(page), ImageOps.invert(sketch)
    paper = sketch.filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.MinFilter(7)).resize(page.size)
    lit = np.asarray(page, np.float32) * 255 / np.maximum(np.asarray(paper, np.float32), 1)
    return Image.fromarray(lit.clip(0, 255).astype(np.uint8))


def _tilt(page: Image.Image) -> float | None:
    """The turn after which the ink falls into the sharpest rows. None for a blank page."""
    y, x = np.nonzero(np.asarray(_resized(page, SKETCH_SIDE)) < 200)
    if len(x) < 50:
        return None
    # The jitter keeps the grid of pixels from looking like rows itself.
    random = np.random.default_rng(0)
    dots = random.permutation(len(x))[:SKETCH_DOTS]
    across, down = x[dots] + random.random(len(dots)), y[dots] + random.random(len(dots))

    def sharpness(degrees: float) -> float:
        rows = down * np.cos(np.radians(degrees)) - across * np.sin(np.radians(degrees))
        ink = np.bincount(((rows - rows.min()) / 2).astype(int))
        return float(np.square(np.diff(ink, prepend=0, append=0)).sum())

    rough = max(np.arange(-45, 135, 0.5), key=sharpness)
    return float(max(np.arange(rough - 0.5, rough + 0.5, 0.1), key=sharpness))

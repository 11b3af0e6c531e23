"""Builds small files of each format. The texts are model-written."""

import textwrap
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image, ImageDraw, ImageFont

HEADING = "Beavers and rivers"
PROSE = (
    "Beavers change a valley more than any other animal does. Their dams slow the river, so that silt settles and "
    "the water spreads into the meadows on either side. Within a few summers the pond holds frogs, trout and "
    "dragonflies, and the farmers downstream find that their wells stay full until October."
)
QUOTATION = "We had water when our neighbours over the hill had none, and we had done nothing to earn it."

_OFFICE = "http://schemas.openxmlformats.org"
_RELATION = f"{_OFFICE}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument"


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _relations(**targets):
    rows = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATION}/{kind}" Target="{to}"/>' for kind, to in targets.items()
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{rows}</Relationships>'


def _types(parts):
    rows = "".join(f'<Override PartName="/{part}" ContentType="{_TYPE}.{kind}+xml"/>' for part, kind in parts.items())
    return (
        f'<Types xmlns="{_OFFICE}/package/2006/content-types"><Default Extension="png" ContentType="image/png"/>'
        f'<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{rows}</Types>"
    )


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def docx(body, prolog="", extra=None):
    namespace = f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main"'
    kinds = {"word/document.xml": "wordprocessingml.document.main", "word/styles.xml": "wordprocessingml.styles"}
    styles = (
        '<w:style w:type="paragraph" w:styleId="Zitat"><w:name w:val="Quote"/></w:style>'
        '<w:style w:type="character" w:styleId="Secret"><w:name w:val="Secret"/><w:rPr><w:vanish/></w:rPr></w:style>'
    )
    parts = {
        "[Content_Types].xml": _types(kinds),
        "_rels/.rels": _relations(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": _relations(styles="styles.xml"),
        "word/document.xml": f"{prolog}<w:document {namespace}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {namespace}>{styles}</w:styles>",
    }
    return zipped(parts | (extra or {}))


def pptx(*paragraphs):
    namespaces = (
        f'xmlns:p="{_OFFICE}/presentationml/2006/main" xmlns:a="{_OFFICE}/drawingml/2006/main" xmlns:r="{_RELATION}"'
    )
    text = "".join(f"<a:p><a:r><a:t>{paragraph}</a:t></a:r></a:p>" for paragraph in paragraphs)
    shape = f'<p:sp><p:nvSpPr><p:cNvPr id="2" name=""/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr/><p:txBody>{text}'
    kinds = {
        "ppt/presentation.xml": "presentationml.presentation.main",
        "ppt/slides/slide1.xml": "presentationml.slide",
    }
    return zipped(
        {
            "[Content_Types].xml": _types(kinds),
            "_rels/.rels": _relations(officeDocument="ppt/presentation.xml"),
            "ppt/_rels/presentation.xml.rels": _relations(slide="slides/slide1.xml"),
            "ppt/presentation.xml": f'<p:presentation {namespaces}><p:sldIdLst><p:sldId id="256" r:id="slide"/>'
            "</p:sldIdLst></p:presentation>",
            "ppt/slides/slide1.xml": f"<p:sld {namespaces}><p:cSld><p:spTree>{shape}</p:txBody></p:sp></p:spTree>"
            "</p:cSld></p:sld>",
        }
    )


def odt(body, prolog="", manifest=""):
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "text", "table", "fo")
    )
    styles = (
        '<style:style style:name="Quotations"/><style:style style:name="P1" style:parent-style-name="Quotations"/>'
        '<style:style style:name="White"><style:text-properties fo:color="#ffffff"/></style:style>'
    )
    content = (
        f"{prolog}<office:document-content {namespaces}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.text"
    return zipped({"mimetype": mimetype, "content.xml": content, "META-INF/manifest.xml": manifest})


def epub(body, prolog=""):
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
            '<rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>',
            "book.opf": '<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><metadata/><manifest>'
            '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
            '<spine><itemref idref="a"/></spine></package>',
            "a.xhtml": f'{prolog}<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>',
        }
    )


def rtf(body):
    colours = r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}"
    return (r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}" + colours + r"{\stylesheet{\s5\li720 Quote;}}" + body + "}").encode()


def typeset(text, top=700, left=72, size=11, width=70, paint=""):
    """PDF commands that print the text, wrapped unless it has its own line breaks."""
    lines = text.split("\n") if "\n" in text else textwrap.wrap(text, width)
    shown = " ".join(f"({line}) Tj T*" for line in lines)
    return f"q BT {paint} /F {size} Tf {size * 1.2} TL {left} {top} Td {shown} ET Q\n"


def pdf(*pages, trailer=""):
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<<{font}>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        ]
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    table += f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>"
    return f"{file}{table}\nstartxref\n{len(file)}\n%%EOF".encode()


def page_picture(text=PROSE):
    page = Image.new("L", (1100, 420), 255)
    ImageDraw.Draw(page).multiline_text((60, 60), textwrap.fill(text, 64), font=ImageFont.load_default(30), spacing=12)
    return page


def saved(picture, format, **options):
    data = BytesIO()
    picture.save(data, format, **options)
    return data.getvalue()


def codes(document):
    return [notice.code for notice in document.notices]


def quotations(document):
    return [document.text[start:end] for start, end in document.block_quotes]

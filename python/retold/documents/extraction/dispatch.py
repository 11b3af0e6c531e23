"""Hands each format to its extractor, which is imported only when it is needed."""

from retold.documents.decoding import decode
from retold.documents.document import Document
from retold.documents.extraction.draft import Draft
from retold.documents.extraction.ocr import Scanner
from retold.documents.formats import Format


def extract(data: bytes, format: Format, scanner: Scanner) -> Document:
    draft = Draft()
    match format:
        case "html":
            from retold.documents.extraction.web import read_html

            read_html(decode(data), draft)
        case "markdown":
            from retold.documents.extraction.markdown import read_markdown

            read_markdown(decode(data), draft)
        case "latex":
            from retold.documents.extraction.latex import read_latex

            read_latex(decode(data), draft)
        case "json":
            from retold.documents.extraction.json_values import read_json

            read_json(decode(data), draft)
        case "rtf":
            from retold.documents.extraction.rtf import read_rtf

            read_rtf(data, draft)
        case "ole":
            from retold.documents.extraction.tika import read_with_tika

            read_with_tika(data, draft)
        case "package":
            from retold.documents.extraction.package import read_package

            read_package(data, draft, scanner)
        case "pdf":
            from retold.documents.extraction.pdf import read_pdf

            read_pdf(data, draft, scanner)
        case "picture":
            from retold.documents.extraction.pictures import read_picture

            read_picture(data, draft, scanner)
    return draft.finish(scanner.notices())

import json
from pathlib import Path

import pytest

from retold.documents import limits
from tests.documents.builders import (
    HEADING,
    PROSE,
    QUOTATION,
    codes,
    docx,
    epub,
    odt,
    page_picture,
    pdf,
    pptx,
    quotations,
    rtf,
    run,
    saved,
    typeset,
    zipped,
)

DOC = (Path(__file__).parent / "files" / "essay.doc").read_bytes()
HTML = f"<h1>{HEADING}</h1><p>{PROSE}</p><blockquote><p>{QUOTATION}</p></blockquote>"
HTML += "<table><tr><td><p>Upper pond</p></td><td>Twelve lodges</td></tr></table>"
ESSAYS = {
    ".html": f"<title>Tab</title><script>var a;</script>{HTML}".encode(),
    ".md": f"---\nauthor: X\n---\n# {HEADING}\n{PROSE.replace('valley', '[valley](x.html)')}\n\n> {QUOTATION}\n\n"
    "| Upper pond | Twelve *lodges* |\n|-|-|\n".encode(),
    ".tex": rf"""\documentclass{{article}}\usepackage{{x}}\begin{{document}}\section{{{HEADING}}} % a comment
{PROSE}\begin{{quote}}{QUOTATION}\end{{quote}}
\begin{{tabular}}{{ll}}Upper pond & Twelve \emph{{lodges}}\\\end{{tabular}}\end{{document}}""".encode(),
    ".rtf": rtf(
        rf"{{\header Running head\par}}{HEADING}\par {PROSE}\par\pard\s5 {QUOTATION}\par"
        r"\pard\trowd\intbl Upper pond\cell Twelve lodges\cell\row"
    ),
    ".docx": docx(
        f'<w:p>{run(HEADING)}</w:p><w:p>{run(PROSE)}</w:p><w:p><w:pPr><w:pStyle w:val="Zitat"/></w:pPr>{run(QUOTATION)}'
        f"</w:p><w:tbl><w:tr><w:tc><w:p>{run('Upper pond')}</w:p></w:tc><w:tc><w:p>{run('Twelve lodges')}</w:p></w:tc>"
        "</w:tr></w:tbl>"
    ),
    ".odt": odt(
        f"<text:tracked-changes><text:p>Deleted</text:p></text:tracked-changes><text:h>{HEADING}</text:h>"
        f'<text:p>{PROSE}</text:p><text:p text:style-name="P1">{QUOTATION}</text:p><table:table-row><table:table-cell>'
        "<text:p>Upper<text:s/>pond</text:p></table:table-cell><table:table-cell><text:p>Twelve lodges</text:p>"
        "</table:table-cell></table:table-row>"
    ),
    ".epub": epub(HTML),
}
LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"


def with_filler(template, text=lambda words: words):
    """The prose, with filler in the template's formatting after its first word."""
    first, rest = PROSE.split(" ", 1)
    return text(f"{first} ") + template.replace("FILLER", "filler words ") + text(rest)


@pytest.mark.parametrize("suffix", ESSAYS)
def test_every_format_gives_the_same_paragraphs_and_quotation(reader, suffix):
    document = reader.read(ESSAYS[suffix], suffix)
    assert document.text.split("\n\n") == [HEADING, PROSE, QUOTATION, "Upper pond Twelve lodges"]
    assert quotations(document) == [QUOTATION]
    assert codes(document) == []


@pytest.mark.parametrize("suffix", [".html", ".md", ".tex"])
@pytest.mark.parametrize(("ending", "encoding"), [("\r\n", "utf-8-sig"), ("\r\n", "utf-16"), ("\r", "utf-8")])
def test_markup_saved_by_another_editor_reads_the_same(reader, suffix, ending, encoding):
    again = ESSAYS[suffix].decode().replace("\n", ending).replace("# ", "#\xa0").encode(encoding)
    assert reader.read(again, suffix.upper()) == reader.read(ESSAYS[suffix], suffix)


def test_binary_word_files_are_read(reader):
    document = reader.read(DOC, ".doc")
    assert document.text.startswith(f"{HEADING}\n\nBeavers change a valley")
    assert "the café by the bridge" in document.text
    assert quotations(document)[0].startswith("We had water")


def test_slides_are_read(reader):
    assert reader.read(pptx(HEADING, PROSE), ".pptx").text == f"{HEADING}\n\n{PROSE}"


def test_json_gives_its_prose_and_no_keys_or_ids(reader):
    data = json.dumps({"id": "a-17", "the title": HEADING, "parts": [{"body": PROSE, "n": 3}]}).encode()
    assert reader.read(data, ".json").text == f"{HEADING}\n\n{PROSE}"


def test_letters_beyond_the_bmp_and_long_texts_survive(reader):
    text = reader.read(docx(f"<w:p>{run(PROSE)}</w:p>" * 1800 + f"<w:p>{run('𐌲𐌿𐍄')}</w:p>"), ".docx").text
    assert text == f"{PROSE}\n\n" * 1800 + "𐌲𐌿𐍄"


@pytest.mark.parametrize("suffix", [".doc", ".txt", ".pdf", "", ". Smith"])
def test_content_counts_for_more_than_the_suffix(reader, suffix):
    assert PROSE in reader.read(ESSAYS[".docx"], suffix).text
    assert PROSE in reader.read(ESSAYS[".rtf"], suffix).text


def test_a_script_tag_in_markdown_stays_text(reader):
    assert reader.read(f"Never trust <script> tags.\n\n{PROSE}".encode(), ".md").text.endswith(
        f"<script> tags.\n\n{PROSE}"
    )


@pytest.mark.parametrize(
    ("data", "suffix"),
    [
        (rb"Dams\footnote{A note.} slow rivers.", ".tex"),
        (rtf(r"Dams{\footnote\pard {\i A} note.} slow rivers.\par"), ".rtf"),
        (
            odt(
                "<text:p>Dams<text:note><text:note-citation>1</text:note-citation><text:note-body>"
                "<text:p>A note.</text:p></text:note-body></text:note> slow rivers.</text:p>"
            ),
            ".odt",
        ),
    ],
    ids=["tex", "rtf", "odt"],
)
def test_a_footnote_does_not_break_its_sentence(reader, data, suffix):
    assert reader.read(data, suffix).text == "Dams slow rivers.\n\nA note."


def test_latex_keeps_addresses_and_verbatim_text_but_no_definitions(reader):
    source = rb"\newcommand{\x}[1]{no #1}See \url{example.org/a%20b} and \verb|x<y|~\cite[p.~3]{lee}."
    assert reader.read(source, ".tex").text == "See example.org/a%20b and x<y [lee]."


def word_filler(properties):
    return docx(f"<w:p>{with_filler(run('FILLER', properties), run)}</w:p>")


HIDDEN = {
    "vanished.docx": word_filler("<w:vanish/>"),
    "white.docx": word_filler('<w:color w:val="FFFFFF"/>'),
    "tiny.docx": word_filler('<w:sz w:val="2"/>'),
    "styled.docx": word_filler('<w:rStyle w:val="Secret"/>'),
    "white.odt": odt("<text:p>" + with_filler('<text:span text:style-name="White">FILLER</text:span>') + "</text:p>"),
    "vanished.rtf": rtf(with_filler(r"{\v FILLER}")),
    "white.rtf": rtf(with_filler(r"\cf2 FILLER\cf1 ")),
    "inline.html": with_filler('<span style="display: none"><b>FILLER</b></span>').encode(),
    "class.html": ("<style>.c1{color:#fff}</style>" + with_filler('<span class="c1">FILLER</span>')).encode(),
    "white.tex": with_filler(r"\textcolor{white}{FILLER}").encode(),
    "white.pdf": pdf(typeset(PROSE) + typeset("filler words", top=400, paint="1 g")),
    "unpainted.pdf": pdf(typeset(PROSE) + typeset("filler words", top=400, paint="3 Tr")),
    "tiny.pdf": pdf(typeset(PROSE) + typeset("filler words", top=400, size=1)),
}
SHOWN = {
    "shaded.docx": word_filler('<w:color w:val="FFFFFF"/><w:shd w:val="clear" w:fill="000080"/>'),
    "unvanished.docx": word_filler('<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>'),
    "highlighted.rtf": rtf(with_filler(r"{\cf2\highlight1 FILLER}")),
    "dark.html": ('<body bgcolor="navy">' + with_filler('<font color="white">FILLER</font>')).encode(),
    "dark.pdf": pdf("60 380 300 50 re f " + typeset(PROSE) + typeset("filler words", top=400, paint="1 g")),
}


@pytest.mark.parametrize("name", HIDDEN)
def test_hidden_text_is_left_out_with_a_notice(reader, name):
    document = reader.read(HIDDEN[name], Path(name).suffix)
    assert (document.text, codes(document)) == (PROSE, ["hidden_text"])


@pytest.mark.parametrize("name", SHOWN)
def test_text_that_can_be_seen_is_not_called_hidden(reader, name):
    document = reader.read(SHOWN[name], Path(name).suffix)
    assert "filler words" in document.text
    assert codes(document) == []


REFUSED = {
    "empty.docx": (b"", "empty"),
    "blank.txt": (b" \r\n", "empty"),
    "blank.docx": (docx("<w:p/>"), "no_text"),
    "blank.pdf": (pdf(""), "no_text"),
    "hidden.docx": (docx(f"<w:p>{run(PROSE, '<w:vanish/>')}</w:p>"), "only_hidden_text"),
    "cut.docx": (ESSAYS[".docx"][:700], "damaged"),
    "cut.doc": (DOC[:3000], "damaged"),
    "cut.rtf": (ESSAYS[".rtf"][:300], "damaged"),
    "cut.pdf": (pdf(typeset(PROSE))[:200], "damaged"),
    "cut.png": (saved(page_picture(), "PNG")[:2000], "damaged"),
    "cut.json": (b'{"text": "Beavers change', "invalid_json"),
    "text.docx": (PROSE.encode(), "damaged"),
    "locked.pdf": (pdf(typeset(PROSE), trailer=LOCK), "locked"),
    "locked.odt": (odt("", manifest="<encryption-data/>"), "locked"),
    "program.exe": (b"MZ" + bytes(range(256)), "unsupported"),
    "binary.txt": (bytes(range(256)) * 8, "unsupported"),
    "essay.pages": (zipped({"Index/Document.iwa": b"x"}), "unsupported"),
    "inner.zip": (zipped({"essay.txt": PROSE}), "nested_zip"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unreadable_file_is_refused_with_its_cause(refusal, name):
    data, code = REFUSED[name]
    error = refusal(data, Path(name).suffix)
    assert error.code == code
    assert "Beavers" not in error.message


def test_an_oversized_file_and_a_zip_bomb_are_refused(refusal):
    filling = bytes(limits.MAX_BYTES + 1)
    assert "100 MB" in refusal(filling, ".txt").message
    assert refusal(docx("", extra={"word/filling.xml": filling}), ".docx").code == "zip_bomb"


def test_no_format_reads_another_local_file(reader, refusal, tmp_path):
    other = tmp_path / "other.tex"
    other.write_text("classified")
    doctype = f'<!DOCTYPE x [<!ENTITY other SYSTEM "{other.as_uri()}">]>'
    for data, suffix in [
        (rf"Dams \input{{{other}}} \include{{{other}}}".encode(), ".tex"),
        (f'{doctype}<p>Dams &other;</p><iframe src="{other.as_uri()}"></iframe>'.encode(), ".html"),
        (odt("<text:p>Dams &other;</text:p>", doctype), ".odt"),
        (epub("<p>Dams &other;</p>", doctype), ".epub"),
    ]:
        text = reader.read(data, suffix).text
        assert "Dams" in text
        assert "classified" not in text
    assert refusal(docx(f"<w:p>{run('&other;')}</w:p>", doctype), ".docx").code == "damaged"

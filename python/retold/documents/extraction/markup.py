"""Turns a tree of HTML elements into paragraphs."""

import re

from lxml import etree

from retold.documents.extraction.draft import Draft

FOOTNOTE = "retold-footnote"
"""The tag for a note that stands in the middle of its sentence."""

QUOTE_STYLE = re.compile(r"quot(?:e|ation)|block.?text|zitat|^citation$|^cita(?:t|zione|ção)?$", re.IGNORECASE)
"""The names of the paragraph styles that word processors offer for quotations."""

STYLE_DEPTH = 10
"""How far a style that is based on others is followed. It ends a loop."""

_BLOCKS = frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer
        form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul""",
    )
)
_NOT_TEXT = ("title", "script", "style", "template", "noscript", "select", "iframe", "rt", "rp", "annotation")
_WHITESPACE = re.compile(r"[ \t\r\n]+")
# Stands for the edge of a table cell until its row is whole.
_CELL = "\x1f"


def parse_xml(data: bytes) -> etree._Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True))


def empty(element: etree._Element, leaving: str = "") -> None:
    element.clear(keep_tail=True)
    element.text = leaving


def hide_own_text(element: etree._Element, draft: Draft, takes_room: bool) -> None:
    """Its children keep theirs, since they may be styled to show. A white letter between words reads as a space."""
    draft.leave_out("".join([element.text or "", *(child.tail or "" for child in element)]))
    element.text = " " if takes_room else ""
    for child in element:
        child.tail = element.text


def read_markup(root: etree._Element, draft: Draft) -> None:
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
    for note in list(root.iter(FOOTNOTE)):
        for paragraph, _ in _paragraphs(note):
            draft.add_footnote(paragraph)
        empty(note)
    for paragraph, quoted in _paragraphs(root):
        draft.add(paragraph, quoted)


def _paragraphs(root: etree._Element) -> list[tuple[str, bool]]:
    paragraphs: list[tuple[str, bool]] = []
    parts: list[str] = []
    inside = {"blockquote": 0, "pre": 0, "tr": 0}

    def end_paragraph() -> None:
        cells = "".join(parts).split(_CELL)
        paragraphs.append((" ".join(cell.strip() for cell in cells), inside["blockquote"] > 0))
        parts.clear()

    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag, starts = str(element.tag), event == "start"
        if tag in ("td", "th"):
            parts.append(_CELL)
        elif tag == "br" and starts:
            parts.append("\n")
        elif tag in _BLOCKS:
            if not inside["tr"] or tag in ("tr", "blockquote"):
                end_paragraph()
            elif parts[-1:] != ["\n"]:
                parts.append("\n")
        if tag in inside:
            inside[tag] += 1 if starts else -1
        text = element.text if starts else None if element is root else element.tail
        if text and (inside["pre"] or not (text.isspace() and parts[-1:] == ["\n"])):
            parts.append(text if inside["pre"] else _WHITESPACE.sub(" ", text))
    end_paragraph()
    return paragraphs

"""Reads OpenDocument text from its XML: Tika keeps its tracked deletions and drops the styles that hide or quote."""

import re

from lxml import etree

from retold.documents.extraction.draft import Draft
from retold.documents.extraction.markup import (
    FOOTNOTE,
    QUOTE_STYLE,
    STYLE_DEPTH,
    empty,
    hide_own_text,
    parse_xml,
    read_markup,
)
from retold.documents.extraction.visibility import TINY_POINTS, is_white_hex

_Style = dict[str, str]

_TAGS = {"p": "p", "h": "h1", "table-row": "tr", "table-cell": "td", "line-break": "br", "note-body": FOOTNOTE}
_NOT_TEXT = ("tracked-changes", "annotation", "note-citation", "ruby-text", "title", "desc", "binary-data", "object")


def read_odt(parts: dict[str, bytes], draft: Draft) -> None:
    content = parse_xml(parts["content.xml"])
    sheet = parse_xml(parts.get("styles.xml", b"<styles/>"))
    styles = _styles([*sheet.iterfind("{*}styles/{*}style"), *content.iterfind("*/{*}style")])
    (body,) = content.iterfind("{*}body")
    etree.strip_elements(body, etree.Entity, etree.PI, *(f"{{*}}{tag}" for tag in _NOT_TEXT), with_tail=False)
    for template in [element for element in body.iter() if element.tag.endswith("-template")]:
        empty(template)
    coloured_page = any(_has_ground(_attributes(page)) for page in sheet.iter("{*}page-layout-properties"))
    stack: list[tuple[etree._Element, _Style]] = [(body, {"ground": "page"} if coloured_page else {})]
    while stack:
        element, inherited = stack.pop()
        tag, attributes = etree.QName(element).localname, _attributes(element)
        own = styles.get(attributes.get("style-name", ""), {})
        style = inherited | own
        if _has_ground(own) or tag in ("frame", "custom-shape"):
            style["ground"] = tag
        if tag in ("s", "tab"):
            empty(element, " ")
        if tag == "section" and attributes.get("display") == "none":
            style["display"] = "none"
        if _is_hidden(style):
            hide_own_text(element, draft, takes_room=style.get("display") != "none")
        element.tag = "blockquote" if tag == "p" and "quoted" in own else _TAGS.get(tag, "span")
        stack.extend((child, style) for child in element)
    read_markup(body, draft)


def _styles(elements: list[etree._Element]) -> dict[str, _Style]:
    own: dict[str, _Style] = {}
    for element in elements:
        style = _attributes(element)
        for properties in element:
            style |= _attributes(properties)
        if QUOTE_STYLE.search(style.get("name", "")):
            style["quoted"] = "yes"
        own[style.get("name", "")] = style
    resolved = {}
    for name, style in own.items():
        parent = style
        for _ in range(STYLE_DEPTH):
            parent = own.get(parent.get("parent-style-name", ""), {})
            style = parent | style
        resolved[name] = style
    return resolved


def _attributes(element: etree._Element) -> _Style:
    return {etree.QName(name).localname: value for name, value in element.items()}


def _has_ground(style: _Style) -> bool:
    colour = style.get("background-color", "transparent")
    return style.get("fill", "none") != "none" or not (colour == "transparent" or is_white_hex(colour))


def _is_hidden(style: _Style) -> bool:
    size = re.fullmatch(r"(\d+(?:\.\d+)?)pt", style.get("font-size", ""))
    white = is_white_hex(style.get("color", "")) and style.get("use-window-font-color") != "true"
    tiny = size is not None and float(size[1]) <= TINY_POINTS
    return style.get("display") == "none" or tiny or (white and "ground" not in style)

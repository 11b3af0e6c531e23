"""Reads HTML, leaving out what its styles hide."""

import re
from collections import defaultdict

from lxml import etree

from retold.documents.extraction.draft import Draft
from retold.documents.extraction.markup import hide_own_text, read_markup
from retold.documents.extraction.visibility import TINY_POINTS, is_white, is_white_hex

_Style = dict[str, str]

_PLAIN_SELECTOR = re.compile(r"[a-z0-9]*(?:[.#][\w-]+)?", re.IGNORECASE)
_POINTS = {"pt": 1, "px": 0.75, "em": 12, "rem": 12, "%": 0.12, "": 0.75}
_BACKDROPS = ("background", "background-color", "background-image")
_QUOTE_CLASSES = {"MsoQuote", "MsoIntenseQuote", "MsoBlockText"}


def read_html(html: str, draft: Draft) -> None:
    # Browsers show what follows the closing tags, and libxml2 may drop it.
    html = re.sub(r"</(?:body|html)\s*>", "", html, flags=re.IGNORECASE)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    root = etree.fromstring(html.encode(), parser)
    if root is None:
        return
    if parser.error_log.filter_from_fatals():
        raise ValueError("Part of the page was dropped.")
    _leave_out_hidden(root, draft)
    for element in root.iterfind(".//p[@class]"):
        if element.get("class") in _QUOTE_CLASSES:
            element.tag = "blockquote"
    read_markup(root, draft)


def _leave_out_hidden(root: etree._Element, draft: Draft) -> None:
    rules, understood = _rules(root)
    etree.strip_elements(root, "script", "style", "title", with_tail=False)
    # Where some styles are out of reach, white text may well stand on a dark ground.
    stack: list[tuple[etree._Element, _Style]] = [(root, {} if understood else {"ground": "unknown"})]
    while stack:
        element, inherited = stack.pop()
        own = _own_style(element, rules)
        style = inherited | own
        if inherited.get("display") == "none":
            style["display"] = "none"
        if any(name in own and not _is_blank(own[name]) for name in _BACKDROPS):
            style["ground"] = "coloured"
        if _is_hidden(style):
            hide_own_text(element, draft, takes_room=style.get("display") != "none")
        stack.extend((child, style) for child in element)


def _rules(root: etree._Element) -> tuple[dict[str, _Style], bool]:
    """The page's rules for plain selectors, and whether no other rule could colour text or its ground."""
    rules: dict[str, _Style] = defaultdict(dict)
    understood = root.find(".//link[@rel='stylesheet']") is None
    css = re.sub(
        r"/\*.*?(?:\*/|\Z)|<!--|-->", "", "".join(sheet.text or "" for sheet in root.iter("style")), flags=re.S
    )
    depth = 0
    for block in css.split("}"):
        *heads, body = block.split("{")
        depth += len(heads)
        style = _declarations(body)
        for selector in heads[-1].rpartition(";")[2].split(",") if heads else ():
            if depth == 1 and _PLAIN_SELECTOR.fullmatch(selector.strip()):
                rules[selector.strip()] |= style
            elif any(name in style for name in (*_BACKDROPS, "color")):
                understood = False
        depth = max(0, depth - 1)
    return rules, understood


def _own_style(element: etree._Element, rules: dict[str, _Style]) -> _Style:
    attributes = {"color": "color", "bgcolor": "background", "background": "background-image"}
    style = {name: value.lower() for attribute, name in attributes.items() if (value := element.get(attribute))}
    if element.get("hidden") is not None:
        style["display"] = "none"
    marks = ["", *(f".{name}" for name in element.get("class", "").split()), f"#{element.get('id', '')}"]
    for mark in marks:
        style |= rules.get(mark, {}) | rules.get(str(element.tag) + mark, {})
    return style | _declarations(element.get("style", ""))


def _declarations(css: str) -> _Style:
    pairs = (declaration.partition(":") for declaration in css.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def _is_hidden(style: _Style) -> bool:
    size = re.fullmatch(r"(\d+(?:\.\d+)?|\.\d+)(pt|px|r?em|%|)", style.get("font-size", ""))
    return (
        style.get("display") == "none"
        or style.get("visibility") == "hidden"
        or style.get("opacity") in ("0", "0.0", "0%")
        or (size is not None and float(size[1]) * _POINTS[size[2]] <= TINY_POINTS)
        or ("ground" not in style and "color" in style and _is_blank(style["color"]))
    )


def _is_blank(colour: str) -> bool:
    if channels := re.match(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})", colour):
        return is_white(*map(int, channels.groups()))
    return colour in ("white", "#fff", "transparent", "none") or is_white_hex(colour)

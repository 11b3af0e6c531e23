"""Removes the text that a Word file does not show, which Tika would pass on unmarked."""

import re
from collections.abc import Iterator

from lxml import etree

from retold.documents.extraction.draft import Draft
from retold.documents.extraction.markup import STYLE_DEPTH, parse_xml
from retold.documents.extraction.visibility import TINY_POINTS, is_white_hex

_TEXT_PART = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")


def remove_hidden_runs(parts: dict[str, bytes], draft: Draft) -> None:
    sheet = parse_xml(parts.get("word/styles.xml", b"<styles/>"))
    styles = {_value(style, "styleId"): style for style in sheet.iterfind("{*}style")}
    for name in filter(_TEXT_PART.fullmatch, parts):
        root = parse_xml(parts[name])
        if root.getroottree().docinfo.doctype:
            raise ValueError("Word writes no DTD, and an entity could name a local file.")
        page = root.find("{*}background")
        coloured_page = page is not None and _is_colour(_value(page, "color"))
        for paragraph in root.iter("{*}p"):
            inherited = list(_style_chain(paragraph.find("{*}pPr/{*}pStyle"), styles))
            for run in paragraph.iter("{*}r"):
                if next(run.iterancestors("{*}p")) is not paragraph:
                    continue
                holders = [run, *_style_chain(run.find("{*}rPr/{*}rStyle"), styles), *inherited]
                vanished = _property(holders, "vanish") not in (None, "0", "false", "off")
                half_points = _property(holders, "sz") or ""
                tiny = half_points.isdecimal() and int(half_points) <= 2 * TINY_POINTS
                white = is_white_hex(_property(holders, "color") or "") and not coloured_page
                if vanished or tiny or (white and not _has_ground(run, holders, styles)):
                    for text in run.iterfind("{*}t"):
                        draft.leave_out(text.text or "")
                        # A white letter between two words reads as a space.
                        text.text = "" if vanished else " "
                        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        parts[name] = etree.tostring(root, xml_declaration=True, encoding="UTF-8")


def _has_ground(run: etree._Element, holders: list[etree._Element], styles: dict[str, etree._Element]) -> bool:
    """Whether anything behind the run may be coloured."""
    if next(run.iterancestors("{*}txbxContent"), None) is not None:
        return True
    if _property(holders, "highlight") not in (None, "none", "white"):
        return True
    holders = [*holders, *run.iterancestors("{*}p", "{*}tc", "{*}tbl")]
    shadings = [holder.find(f"{{*}}{kind}Pr/{{*}}shd") for holder in holders for kind in ("r", "p", "tc", "tbl")]
    for table in run.iterancestors("{*}tbl"):
        for style in _style_chain(table.find("{*}tblPr/{*}tblStyle"), styles):
            shadings += style.iter("{*}shd")
    return any(shading is not None and _is_colour(_value(shading, "fill")) for shading in shadings)


def _is_colour(fill: str) -> bool:
    return fill not in ("", "auto") and not is_white_hex(fill)


def _style_chain(reference: etree._Element | None, styles: dict[str, etree._Element]) -> Iterator[etree._Element]:
    for _ in range(STYLE_DEPTH):
        if reference is None or (style := styles.get(_value(reference))) is None:
            return
        yield style
        reference = style.find("{*}basedOn")


def _property(holders: list[etree._Element], name: str) -> str | None:
    settings = (holder.find(f"{{*}}rPr/{{*}}{name}") for holder in holders)
    return next((_value(setting) for setting in settings if setting is not None), None)


def _value(element: etree._Element, attribute: str = "val") -> str:
    """Word files come in two namespaces, so the element's own is used."""
    return str(element.get(f"{{{etree.QName(element).namespace}}}{attribute}", ""))

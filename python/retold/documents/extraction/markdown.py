"""Reads Markdown as it would be shown."""

import re

from markdown_it import MarkdownIt

from retold.documents.extraction.draft import Draft
from retold.documents.extraction.web import read_html

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:(?:[\w-]+:|[ \t]|- ).*\n)+(?:---|\.\.\.)[ \t]*\n")
# An essay that mentions one of these tags would lose all that follows it.
_SWALLOWING_TAG = re.compile(
    r"<(?=/?(?:script|style|title|textarea|template|select|iframe|xmp|noscript|noembed|noframes|plaintext)\b)", re.I
)


def read_markdown(source: str, draft: Draft) -> None:
    source = re.sub(r"\r\n?", "\n", source).replace("\xa0", " ").replace("\0", "")
    markdown = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    read_html(_SWALLOWING_TAG.sub("&lt;", markdown.render(_FRONT_MATTER.sub("", source))), draft)

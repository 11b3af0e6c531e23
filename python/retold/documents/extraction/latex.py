"""Reads LaTeX source. No command is run, and no other file is opened."""

import re
from typing import Any

import regex
from pylatexenc import latex2text, latexwalker
from pylatexenc.latex2text import EnvironmentTextSpec, MacroTextSpec
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from retold.documents import limits
from retold.documents.extraction.draft import Draft
from retold.documents.refusals import refusal

# pylatexenc gives one string, so these control characters carry a quotation's edges through it.
_OPEN, _CLOSE = "\x02", "\x03"
_PARAGRAPH_BREAK = re.compile(rf"\n[ \t]*\n|({_OPEN}|{_CLOSE})")
# Inside an address, a percent sign starts no comment.
_ADDRESS = re.compile(r"\\(?:url|href)\{[^{}\n]*\}")
# pylatexenc is slow for each character, so runs of plain words pass through it as numbered stand-ins.
_PLAIN_RUN = regex.compile(r"(?<=\s\p{L}{2,20} )[\p{L}\d ,.;:()]{30,}")
_STAND_IN = re.compile("\x04([0-9]+)\x04")

_HEADINGS = (
    "part",
    "chapter",
    "section",
    "subsection",
    "subsubsection",
    "paragraph",
    "subparagraph",
    "caption",
    "title",
)
_CITATIONS = ("cite", "citep", "citet", "parencite", "textcite", "autocite", "footcite")
_QUOTES = ("quote", "quotation", "displayquote", "verse")
_WRAPPERS = ("texttt", "textsf", "textup", "textmd", "textnormal", "mbox", "uline", "textsuperscript")
_SILENT = {
    **dict.fromkeys(("maketitle", "today", "tableofcontents"), ""),
    **dict.fromkeys(("input", "include", "bibliography", "bibliographystyle", "addbibresource", "date"), "{"),
    **dict.fromkeys(("ref", "eqref", "autoref", "cref", "pagestyle", "thispagestyle", "geometry", "author"), "{"),
    "includegraphics": "*[{",
    "rule": "[{{",
    **dict.fromkeys(("newcommand", "renewcommand"), "*{[[{"),
}


def read_latex(source: str, draft: Draft) -> None:
    if len(source) > limits.MAX_CHARACTERS:
        raise refusal("too_long")
    runs: list[str] = []

    def set_aside(run: regex.Match[str]) -> str:
        runs.append(run[0])
        return f"\x04{len(runs) - 1}\x04"

    def restored(text: str) -> str:
        return " ".join(_STAND_IN.sub(lambda number: runs[int(number[1])], text).split())

    def last(node: Any) -> str:
        arguments = node.nodeargd.argnlist if node.nodeargd else []
        return str(converter.nodelist_to_text(arguments[-1:]))

    def footnote(node: Any) -> str:
        draft.add_footnote(restored(last(node)))
        return ""

    def verbatim(node: Any) -> str:
        return str(getattr(node.nodeargd, "verbatim_text", ""))

    def hidden(node: Any) -> str:
        draft.leave_out(last(node))
        return " "

    def coloured(node: Any) -> str:
        white = node.nodeargd and converter.nodelist_to_text(node.nodeargd.argnlist[1:2]) == "white"
        return hidden(node) if white and not has_grounds else last(node)

    has_grounds = re.search(r"\\(?:pagecolor|f?colorbox|cellcolor|rowcolor)|beamer|tikz", source)
    macros: dict[str, tuple[str, Any]] = {
        **dict.fromkeys(_HEADINGS, ("*[{", lambda node: f"\n\n{last(node)}\n\n")),
        **dict.fromkeys(_CITATIONS, ("*[[{", lambda node: f"[{last(node)}]")),
        **dict.fromkeys(_WRAPPERS, ("{", last)),
        **{name: (arguments, "") for name, arguments in _SILENT.items()},
        "href": ("[{{", last),
        "url": ("{", last),
        "footnote": ("[{", footnote),
        "textcolor": ("[{{", coloured),
        "enquote": ("*{", lambda node: f"“{last(node)}”"),
        "blockquote": ("[[{", lambda node: _OPEN + last(node) + _CLOSE),
        "item": ("[", lambda node: f"\n\n{last(node)} "),
        "bibitem": ("[{", "\n\n"),
        "par": ("", "\n\n"),
        "textless": ("", "<"),
        "textgreater": ("", ">"),
    }

    def table(node: Any) -> str:
        parts = (
            "\n\n" if getattr(child, "macroname", "") == "\\" else converter.node_to_text(child)
            for child in node.nodelist
        )
        return f"\n\n{''.join(parts)}\n\n"

    environments: dict[str, tuple[str, Any]] = {
        **dict.fromkeys(_QUOTES, ("", f"{_OPEN}%(body)s{_CLOSE}")),
        **dict.fromkeys(("comment", "tikzpicture"), ("", lambda node: "")),
        **dict.fromkeys(("itemize", "enumerate", "description"), ("[", "\n\n%(body)s\n\n")),
        "abstract": ("", "\n\nAbstract\n\n%(body)s\n\n"),
        "thebibliography": ("{", "\n\nReferences\n\n%(body)s\n\n"),
        "minipage": ("[{", "\n\n%(body)s\n\n"),
        "tabular": ("[{", table),
    }
    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category(
        "retold",
        prepend=True,
        macros=[MacroSpec(name, arguments) for name, (arguments, _) in macros.items()],
        environments=[EnvironmentSpec(name, arguments) for name, (arguments, _) in environments.items()],
    )
    meaning = latex2text.get_default_latex_context_db()
    meaning.add_context_category(
        "retold",
        prepend=True,
        macros=[MacroTextSpec("verb", verbatim), *(MacroTextSpec(name, text) for name, (_, text) in macros.items())],
        environments=[
            EnvironmentTextSpec("verbatim", lambda node: f"\n\n{verbatim(node)}\n\n"),
            *(EnvironmentTextSpec(name, text) for name, (_, text) in environments.items()),
        ],
    )
    converter = latex2text.LatexNodes2Text(latex_context=meaning, strict_latex_spaces=True)
    source = re.sub(r"\r\n?", "\n", re.sub("[\x02-\x04]", "", source))
    source = _ADDRESS.sub(lambda address: re.sub(r"(?<!\\)(?=[%&#$])", r"\\", address[0]), source)
    source = _PLAIN_RUN.sub(set_aside, source)
    nodes = latexwalker.LatexWalker(source, latex_context=syntax).get_latex_nodes()[0]
    body = [node for node in nodes if getattr(node, "environmentname", "") == "document"]
    titles = [node for node in nodes if getattr(node, "macroname", "") == "title"]
    depth = 0
    for piece in _PARAGRAPH_BREAK.split(converter.nodelist_to_text(titles + body if body else nodes)):
        depth += (piece == _OPEN) - (piece == _CLOSE)
        draft.add(restored(piece or ""), quoted=depth > 0)

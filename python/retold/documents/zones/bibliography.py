"""Finds lists of references by their entries. A heading helps, but proves nothing alone."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from retold.documents.document import Document
from retold.documents.words import Span
from retold.documents.zones.citations import YEAR
from retold.documents.zones.headings import heading
from retold.documents.zones.spans import chain, count_words, merge, touching, words_in

# An entry's most words, and most words in lower case. Higher admits long titles, and sentences dressed as entries.
LONGEST_ENTRY = 90
MOST_LOWER_CASE = 35
# So many words between entries are taken for a page's header or an entry of an unknown style.
GAP_WORDS = 20
# Without a heading, so many entries in a row make a list.
FEWEST_ENTRIES = 3
# Lists that make up most of a document, with more than this share of words in lower case, are an essay in disguise.
PROSE_LOWER_CASE = 0.6

_HEADING = heading(
    r"""references? (?:\ list|\ cited)? | (?:select(?:ed)?\ )? bibliogra(?:ph|f)\w{1,4} | (?:works|literature)\ cited
    | sources | (?:end|foot)?notes | further\ reading | literatur[ae]? | (?:literatur|quellen)verzeichnis | quellen
    | r[eé]f[eé]r[eê]nc\w{1,3} (?:\ bibliogr\w{5,8})? | obras\ citadas | fuentes | riferimenti (?:\ bibliografici)?
    | literatuur(?:lijst)? | bronnen | referenser | källor | litteratur(?:liste)? | lähteet | piśmiennictwo
    | popis\ literature | izvori | irodalom(?:jegyzék)? | kaynakça | kaynaklar | daftar\ pustaka | βιβλιογραφία
    | (?:список\ (?:\w{5,16}\ )?)? л[иі]тератур[аыи] | библиография | 参考文献 | 參考文獻 | 引用文献 | 참고\ ?문헌
    | المراجع | المصادر | منابع | ביבליוגרפיה | संदर्भ"""
)
_APPENDIX = regex.compile(
    r"^[ \t#*]{0,12}(?:appendi[xc]|annex|anhang|anexo|apéndice|apêndice|bijlage|prilog|приложение|附录|付録)",
    regex.IGNORECASE | regex.MULTILINE,
)
_NAME = r"(?:(?:van|von|de|der|den|da|di|le|la)\ ){0,2} \p{Lu}[\p{L}\p{M}'’-]{1,30}+"
_INITIALS = r"(?:\p{Lu}\.[\ -]?){1,3}"
_FULL_NAME = rf"(?:{_NAME}\ |{_INITIALS}){{1,3}} {_NAME}"
_NUMBER = r"(?: \[\d{1,3}\] | \d{1,3}[.)]? | [-*•] ) [ \t]{1,4}"
_ENTRY_START = regex.compile(
    rf"""
    (?: ^ [ \t]{{0,12}} | (?<= [\p{{Ll}}\d)]\.\  ) ) (?:{_NUMBER})?
    (?: {_NAME} (?:\ {_NAME})? ,\ {_INITIALS}                                    # Okafor, M.
      | {_NAME} \ (?: \p{{Lu}}{{1,2}} [,.] \ \p{{Lu}} | \p{{Lu}}\.\ ?\p{{Lu}}\. )  # Okafor MN, and Иванов И. И.
      | {_FULL_NAME} (?: (?:,|,?\ and|,?\ &) \s {_FULL_NAME} ){{0,12}}+ \.\ {YEAR} \.  # Miriam Okafor. 2021.
    )
    | ^ [ \t]{{0,12}}
    (?: \[\d{{1,3}}\]
      | (?:{_NUMBER})?
        (?: {_NAME} ,\ {_NAME} (?:\ {_NAME}|\ \p{{Lu}})? (?: [.:] | ,\ (?:and|et\ al) | \ \( )  # Okafor, Miriam.
          | {_INITIALS} {_NAME} (?: , | \ and | \ et\ al )                       # M. Okafor,
          | {_FULL_NAME} ,\ (?: ["“] | [^\n(]{{3,120}} \( {_NAME} [^\n():]{{0,20}} : )  # a footnote
          | (?! \p{{Ll}} | [^\n.(]{{0,60}}? (?:\ \p{{Ll}}++){{3}} )                  # Any Body (2021).
            [^\n.()（]{{2,60}} \.?\ ? [(（] (?: {YEAR} | n\.d\. ) [^\n()]{{0,16}} [)）] [.:。．]
        )
    )""",
    regex.VERBOSE | regex.MULTILINE,
)
_DATED = regex.compile(rf"{YEAR}|\bn\.\s?d\.|https?://|www\.|\bdoi\b|\bin press\b|\bforthcoming\b")
_ADDRESS = regex.compile(r"(?:https?://|www\.)\S+")
_BREAK = regex.compile(r"\n[^\S\n]*+\n")
_LINE = regex.compile(r"\S[^\n]*")
_FIELD_END = regex.compile(r"[.,:;)] +\S")
_ENTRY_END = regex.compile(r"[.\d/][^\S\n]{0,4}\n")


def find_bibliography(document: Document) -> list[Span]:
    text = document.text
    headings = [found.span() for found in _HEADING.finditer(text)]
    entries = list(_entries(document))
    lists = [(run[0][0], run[-1][1]) for run in _runs(document, entries) if len(run) >= FEWEST_ENTRIES]
    if headings:
        loose = [line.span() for line in _LINE.finditer(text) if _is_loose_entry(document, *line.span())]
        for run in _runs(document, merge(headings + entries + loose)):
            titles = touching(headings, run[0][0], run[-1][1])
            if titles and run[-1][1] > titles[-1][1]:
                lists.append((titles[0][0], run[-1][1]))
    lists = merge(lists)
    words = [word for start, end in lists for word in text[start:end].split()]
    is_prose = sum(word[0].islower() for word in words) > PROSE_LOWER_CASE * len(words)
    return [] if is_prose and count_words(document, lists) > len(document.words) / 2 else lists


def _runs(document: Document, spans: list[Span]) -> Iterator[list[Span]]:
    for run in chain(document, spans, GAP_WORDS):
        first = 0
        for index, (before, after) in enumerate(pairwise(run), 1):
            if _APPENDIX.search(document.text, before[1], after[1]):
                yield run[first:index]
                first = index
        yield run[first:]


def _entries(document: Document) -> Iterator[Span]:
    """Stretches that begin with authors or a number, carry a date, and are too short to be prose."""
    text = document.text
    starts = [found.start() for found in _ENTRY_START.finditer(text)]
    for start, end in pairwise([*starts, len(text)]):
        if stop := _BREAK.search(text, start, end):
            end = stop.start()
        if stop := _APPENDIX.search(text, start, end):
            end = stop.start()
        if not _is_brief(document, start, end) and (stop := _ENTRY_END.search(text, start, end)):
            end = stop.start() + 1
        if _is_brief(document, start, end) and _DATED.search(text, start, end):
            yield start, end


def _is_brief(document: Document, start: int, end: int) -> bool:
    if len(words_in(document, start, end)) > LONGEST_ENTRY:
        return False
    return sum(word[0].islower() for word in document.text[start:end].split()) <= MOST_LOWER_CASE


def _is_loose_entry(document: Document, start: int, end: int) -> bool:
    """Whether a line is a reference in no known style: a dated row of names and numbers, or a labelled link."""
    line = document.text[start:end]
    if not _DATED.search(line) or not _is_brief(document, start, end):
        return False
    words = regex.findall(r"\w+", _ADDRESS.sub("", line))
    plain = [not (word[0].isupper() or word[0].isdigit()) for word in words]
    if _ADDRESS.search(line):
        return sum(plain) <= MOST_LOWER_CASE / 2
    # Unlike a sentence, an entry begins with names, and falls into three or more fields.
    return sum(plain) <= len(words) / 2 and sum(plain[:3]) <= 1 and len(_FIELD_END.findall(line)) >= 2

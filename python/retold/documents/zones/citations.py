"""Finds the places where a text names its source."""

import regex

from retold.documents.words import Span
from retold.documents.zones.spans import merge

YEAR = r"(?<!\d)(?:1[5-9]|20)\d\d[a-z]?(?!\d)"

_NAME = r"\p{Lu}[\p{L}\p{M}'’-]{1,30}"
_DATE = r"(?:January|February|March|April|May|June|July|August|September|October|November|December)\s\d"
_PAGES = r"\d{1,4}(?:[-–]\d{1,4})?"
_CITATION = regex.compile(
    rf"""
    # (Okafor, 2021; see Reyes et al. 2022, p. 4), but not (born in 1950) or (May 2020)
      [(\[（] (?!{_DATE})
      (?= [^()\[\]（）]{{0,120}}? (?: {_NAME} | \bal\. | \p{{Lo}} ) [,，]? \s{{0,2}} (?: {YEAR} | n\.\s?d\. ) )
      [^()\[\]（）]{{4,400}}+ [)\]）]
    # Okafor (2021), Reyes et al. (2022: 4)
    | (?: \b {_NAME} (?: \s et \s al\.? )? \s{{0,2}} | \p{{Lo}} \s? )
      [(（] {YEAR} (?: [,:;] [^()（）]{{1,30}} )? [)）]
    # (Okafor 31), (p. 31), (ibid.)
    | \( (?! (?:Fig|Tab|Eq|Sec|Chap|Step|Appendix|Example|Abb|Kap) | {_DATE} )
      {_NAME} (?: \s (?:and|&) \s {_NAME} | \s et \s al\. )? ,? \s (?: pp?\.\s? )? {_PAGES} \)
    | \( (?: (?:pp?|S|str|с)\. \s? {_PAGES} | (?i: ibid | ebd | op\.\s?cit ) [^()]{{0,20}} ) \)
    # [3], [3, 5-7], [^3]
    | \[ \^? [1-9]\d{{0,2}} (?: [,;–-] \s? (?: pp?\.\s? )? \d{{1,3}} ){{0,20}} \]
    # Footnote marks, raised or flattened, but not m²
    | (?<= \p{{L}}{{3}} | [.,;"”’»] ) [¹²³⁴-⁹] [⁰¹²³⁴-⁹]{{0,2}}
    | (?<= \p{{Ll}}{{3}} [.,] | \p{{L}} [.,]? ["”»] [.,]? ) [1-9]\d? (?= \s | $ )
    | \b (?i: according\ to | as\ cited\ in | según | selon | d['’]après | laut | secondo | segundo | de\ acordo\ com
            | volgens | według | podle | enligt | согласно | по\ словам ) \s (?: the \s )? {_NAME}
    """,
    regex.VERBOSE,
)


def find_citations(text: str) -> list[Span]:
    return merge(found.span() for found in _CITATION.finditer(text))

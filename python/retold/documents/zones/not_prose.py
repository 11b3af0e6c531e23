"""Finds tables of numbers and formulae. It ignores layout, which extraction often flattens."""

import regex

from retold.documents.words import WORD, Span
from retold.documents.zones.spans import touching

# Numbers and symbols must outnumber words by this much. Lower takes in sentences that report a few figures.
LEAST_EXCESS = 8
# A table ends once words have outnumbered them by this much. Higher joins tables across the prose between them.
ENDING_WORDS = 6
# A name may be a table's label, and an ideograph is less than a word, so these weigh less against a table.
LIGHT_WORD = 0.3

_TOKEN = regex.compile(
    r"(?P<sign>\d+(?:[.,:]\d+)*+(?!\p{L})|[\p{Sm}^_{}--[|~]]++|\\[a-zA-Z]+|[\p{Lu}\p{Ll}](?![\p{L}\p{M}'’]))|"
    + WORD.pattern,
    regex.V1,
)


def find_not_prose(text: str, citations: list[Span]) -> list[Span]:
    spans: list[Span] = []
    excess = peak = 0.0
    start = end = 0
    for token in _TOKEN.finditer(text):
        if token["sign"]:
            if touching(citations, *token.span()):
                continue
            if not peak:
                start = token.start()
            excess += 1
            if excess > peak:
                peak, end = excess, token.end()
        elif peak:
            excess -= LIGHT_WORD if token[0][0].isupper() or len(token[0]) == 1 else 1
            if excess <= max(0, peak - ENDING_WORDS):
                if peak >= LEAST_EXCESS:
                    spans.append((start, end))
                excess = peak = 0
    return [*spans, (start, end)] if peak >= LEAST_EXCESS else spans

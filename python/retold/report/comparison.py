"""Sets a match beside its source, sentence against sentence, with the shared words marked."""

from collections.abc import Iterator
from itertools import pairwise

from retold.detection.match import Match
from retold.documents.document import Document
from retold.documents.words import WORD, Span
from retold.documents.zones.spans import merge

# A shorter word is marked only beside another shared one: a lone "that" is evidence of nothing.
SHORTEST_LONE_WORD = 5

Marked = list[str]
"""A text cut into parts, of which the second, the fourth and so on are shared."""

_NOTHING = (0, 0)


def compare(text: str, match: Match) -> list[tuple[Marked, Marked]]:
    """Rows that leave out no word of either passage. One side is empty where a sentence has no counterpart."""
    passage = text[match.start : match.end]
    return [_mark(passage[slice(*own)], match.source_text[slice(*other)]) for own, other in _rows(passage, match)]


def _rows(passage: str, match: Match) -> Iterator[tuple[Span, Span]]:
    pairs = _pairs(match) or [((0, len(passage)), (0, len(match.source_text)))]
    edges = [0, *(edge for span in merge(other for _, other in pairs) for edge in span), len(match.source_text)]
    skipped = {b: (a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if WORD.search(match.source_text, a, b)}
    done = 0
    for (start, end), other in pairs:
        if WORD.search(passage, done, start):
            yield (done, start), _NOTHING
        if other[0] in skipped:
            yield _NOTHING, skipped.pop(other[0])
        yield (start, end), other
        done = end
    if WORD.search(passage, done):
        yield (done, len(passage)), _NOTHING
    yield from ((_NOTHING, span) for span in skipped.values())


def _pairs(match: Match) -> list[tuple[Span, Span]]:
    """The linked sentences, as offsets into the two passages. Those that were split or joined share a row."""
    pairs: list[tuple[Span, Span]] = []
    for link in sorted(match.sentences, key=lambda link: (link.start, link.source_start)):
        own = _within(link.start, link.end, match.start, match.end)
        other = _within(link.source_start, link.source_end, match.source_start, match.source_end)
        if own[0] >= own[1] or other[0] >= other[1]:
            continue
        if pairs and (_overlap(own, pairs[-1][0]) or _overlap(other, pairs[-1][1])):
            pairs[-1] = (_hull(own, pairs[-1][0]), _hull(other, pairs[-1][1]))
        else:
            pairs.append((own, other))
    return pairs


def _within(start: int, end: int, first: int, last: int) -> Span:
    return max(start, first) - first, min(end, last) - first


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _hull(one: Span, other: Span) -> Span:
    return min(one[0], other[0]), max(one[1], other[1])


def _mark(own: str, other: str) -> tuple[Marked, Marked]:
    left, right = (Document(text=" ".join(text.split())) for text in (own, other))
    return _cut(left, right), _cut(right, left)


def _cut(side: Document, other: Document) -> Marked:
    singles, doubles = set(other.word_keys), set(pairwise(other.word_keys))
    keys = [None, *side.word_keys, None]
    edges, joined = [0], False
    for (start, end), before, key, after in zip(side.words, keys, keys[1:], keys[2:], strict=False):
        telling = end - start >= SHORTEST_LONE_WORD and key in singles
        shared = telling or (before, key) in doubles or (key, after) in doubles
        if shared and joined:
            edges[-1] = end
        elif shared:
            edges += (start, end)
        joined = shared
    return [side.text[a:b] for a, b in pairwise([*edges, len(side.text)])]

"""Finds the phrases of a document that much of its class shares, such as the words of a prompt."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from retold.detection.entry import Entry
from retold.detection.finding import Finding
from retold.documents.words import Span
from retold.documents.zones.spans import count_words, merge, words_in


class Bar(NamedTuple):
    """A phrase of up to so many words is common if this share of the classmates has it too."""

    words: int
    share: float


# The longer a phrase, the more of the class must share it. Anything longer is a copy, however many hand it in.
SENTENCE = Bar(words=40, share=0.05)
PROMPT = Bar(words=60, share=0.15)
# Fewer than the first is a group of friends. More than the second, a detector does not report for one passage.
FEWEST_CLASSMATES = 3
ENOUGH_CLASSMATES = 8
# A document with more than this share in common phrases is a shared essay, cut into pieces by edits.
MOST_COMMON = 1 / 3


def find_class_phrases(
    entry: Entry, findings: Iterable[Finding], sources: Mapping[str, Entry], class_size: int
) -> list[Span]:
    document = entry.document
    by_work: dict[tuple[str | None, str], list[Span]] = defaultdict(list)
    for finding in findings:
        source = sources[finding.source]
        # Earlier classes count too: a prompt is set again, and each of its years would add to the false flags.
        if source.role == "submission" and not entry.authors & source.authors:
            by_work[source.work, "" if source.work else source.id].append((finding.start, finding.end))
    steps: Counter[int] = Counter()
    for spans in by_work.values():
        for start, end in merge(spans):
            steps[start] += 1
            steps[end] -= 1
    phrases = merge(
        span
        for bar in (SENTENCE, PROMPT)
        for span in _shared_by(steps, min(ENOUGH_CLASSMATES, max(FEWEST_CLASSMATES, bar.share * (class_size - 1))))
        if len(words_in(document, *span)) <= bar.words
    )
    return phrases if count_words(document, phrases) <= max(PROMPT.words, MOST_COMMON * len(document.words)) else []


def _shared_by(steps: Mapping[int, int], classmates: float) -> Iterator[Span]:
    depth = start = 0
    for at in sorted(steps):
        before, depth = depth, depth + steps[at]
        if before < classmates <= depth:
            start = at
        elif depth < classmates <= before:
            yield start, at

"""The ensemble's part: of the sentences that `passages` paired, only those that a classifier calls paraphrases stay."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from retold.detection.finding import Finding, Link
from retold.detection.passages.copies import RUN_WORDS
from retold.documents.document import Document
from retold.documents.plain import plain
from retold.documents.zones.spans import words_in

LANGUAGE = "en"

Classifier = Callable[[Sequence[tuple[str, str]]], list[bool]]


def sift(finding: Finding, document: Document, source: Document, classify: Classifier) -> Iterator[Finding]:
    """A copy needs no second opinion, and the classifier has none on other languages. Both pass as they are."""
    if finding.kind != "reworded" or not document.language == source.language == LANGUAGE:
        yield finding
        return
    doubtful = [link for link in finding.sentences if not _holds_copy(link, document, source)]
    pairs = [
        (plain(document.mended[link.start : link.end]), plain(source.mended[link.source_start : link.source_end]))
        for link in doubtful
    ]
    refused = {link for link, follows in zip(doubtful, classify(pairs) if pairs else [], strict=True) if not follows}
    if not refused:
        yield finding
        return
    for gone, group in groupby(finding.sentences, key=refused.__contains__):
        if not gone:
            links = tuple(group)
            edges = {
                "start": links[0].start,
                "end": links[-1].end,
                "source_start": min(link.source_start for link in links),
                "source_end": max(link.source_end for link in links),
            }
            yield finding.model_copy(update={**edges, "sentences": links})


def _holds_copy(link: Link, document: Document, source: Document) -> bool:
    return not _runs(document, link.start, link.end).isdisjoint(_runs(source, link.source_start, link.source_end))


def _runs(document: Document, start: int, end: int) -> set[tuple[int, ...]]:
    words = words_in(document, start, end)
    return {tuple(document.word_keys[at : at + RUN_WORDS]) for at in range(words.start, words.stop - RUN_WORDS + 1)}

"""Cuts a finding into parts, each with the stretch of the source that its sentences follow."""

from collections.abc import Sequence

from retold.detection.finding import Finding, Link
from retold.documents.document import Document
from retold.documents.words import Span
from retold.documents.zones.spans import touching, words_in


def cut(finding: Finding, spans: Sequence[Span], document: Document, source: Document) -> list[Finding]:
    """One part for each of the spans, which must be in order, apart, and inside the finding."""
    if list(spans) == [(finding.start, finding.end)]:
        return [finding]
    links: dict[Span, list[Link]] = {span: [] for span in spans}
    for link in finding.sentences:
        for span in touching(spans, link.start, link.end):
            links[span].append(_clip(link, span, document, source))
    parts = []
    for span, inside in links.items():
        placed = inside or [_clip(finding, span, document, source)]
        place = {
            "start": span[0],
            "end": span[1],
            "source_start": min(link.source_start for link in placed),
            "source_end": max(link.source_end for link in placed),
            "sentences": tuple(placed),
        }
        parts.append(finding.model_copy(update=place))
    return parts


def _clip(link: Link, span: Span, document: Document, source: Document) -> Link:
    """The same share of the words on both sides, which is exact for a copy."""
    start, end = max(link.start, span[0]), min(link.end, span[1])
    source_start, source_end = link.source_start, link.source_end
    ours, kept = words_in(document, link.start, link.end), words_in(document, start, end)
    theirs = words_in(source, source_start, source_end)
    if kept and theirs:
        if kept.start > ours.start:
            source_start = source.words[theirs[(kept.start - ours.start) * len(theirs) // len(ours)]][0]
        if kept.stop < ours.stop:
            source_end = source.words[theirs[-1 - (ours.stop - kept.stop) * len(theirs) // len(ours)]][1]
    return Link(start=start, end=end, source_start=source_start, source_end=source_end)

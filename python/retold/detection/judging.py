"""Applies a collection's settings and dismissals to findings."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence

from retold.detection.class_phrases import find_class_phrases
from retold.detection.entry import Entry
from retold.detection.excusing import ECHO_WORDS, Grounds, excuse
from retold.detection.finding import Finding
from retold.detection.leading import lead
from retold.detection.match import Dismissal, Exclusion, Match
from retold.detection.sensitivity import LEAST_STRENGTH
from retold.documents.document import Document
from retold.documents.words import WORD, Span
from retold.documents.zones import find_zones
from retold.documents.zones.citations import find_citations
from retold.documents.zones.spans import merge, share_in, touching, words_in
from retold.settings import Settings

# How many characters before a match's first sentence, and after its last, a citation still stands beside it.
CITED_BEFORE = 80
CITED_AFTER = 5
# A sentence with this share of its words from a template's sentence repeats it. With fewer, it retells it.
REPEATED_SHARE = 0.7
# An uncited quotation excuses other words than the source's only if this much of it is traced to a source.
TRACED_SHARE = 0.8

Judged = Iterator[tuple[Finding, Exclusion | None]]


def judge(
    entry: Entry,
    findings: Iterable[Finding],
    sources: Mapping[str, Entry],
    settings: Settings,
    *,
    class_size: int,
    dismissals: Sequence[Dismissal] = (),
) -> list[Match]:
    """The matches, in the order of the text."""
    document = entry.document
    if settings.method == "dlpdm":
        judged = _judge_sentences(entry, list(findings), sources, settings)
    else:
        judged = _judge_passages(entry, list(findings), sources, settings, class_size)
    dismissed = {
        name: merge(
            (each.start or 0, len(document.text) if each.end is None else each.end)
            for each in dismissals
            if each.source == name
        )
        for name in {each.source for each in dismissals}
    }
    matches = []
    for part, reason in judged:
        # By half, so that a dismissal survives a new check that moves an edge, but not one that finds far more.
        if not reason and share_in(dismissed.get(part.source, []), part.start, part.end) >= 0.5:
            reason = "dismissed"
        matches.append(_match(part, reason, document, sources[part.source].document))
    return sorted(lead(entry, matches, sources), key=lambda match: (match.start, match.end, match.source, match.id))


def _judge_sentences(entry: Entry, findings: list[Finding], sources: Mapping[str, Entry], settings: Settings) -> Judged:
    """The thesis excludes nothing, so only what a teacher has said of the sources applies."""
    template = merge((each.start, each.end) for each in findings if sources[each.source].role == "template")
    for finding in findings:
        given = share_in(template, finding.start, finding.end) >= 0.5
        yield finding, "template" if given else _by_source(entry, sources[finding.source], settings)


def _judge_passages(
    entry: Entry, findings: list[Finding], sources: Mapping[str, Entry], settings: Settings, class_size: int
) -> Judged:
    document = entry.document
    strong = [finding for finding in findings if finding.strength >= LEAST_STRENGTH[settings.sensitivity]]
    if not strong:
        return
    zones = find_zones(document)
    followed, repeated = _template_text(document, findings, sources)
    traced = _traced_quotations(document, strong)
    common = find_class_phrases(entry, strong, sources, class_size)
    for finding in strong:
        source = sources[finding.source]
        if reason := _by_source(entry, source, settings):
            yield finding, reason
            continue
        long_copy = finding.kind == "copied" and len(words_in(document, finding.start, finding.end)) > ECHO_WORDS
        grounds: Grounds = {
            # Two students who retell a set text do not arrive at the same words.
            "template": repeated if long_copy else followed,
            "bibliography": [] if settings.count_bibliography else zones.bibliography,
            "quoted": [] if settings.count_quotations else zones.quoted if finding.kind == "copied" else traced,
            "boilerplate": zones.boilerplate,
            "not_prose": zones.not_prose,
            # What many took from a known source is still taken from it.
            "common": [] if source.role == "source" else common,
        }
        yield from excuse(finding, grounds, document, source.document, settings)


def _by_source(entry: Entry, source: Entry, settings: Settings) -> Exclusion | None:
    if source.role == "template":
        return "template"
    return "self" if entry.authors & source.authors and not settings.count_self_reuse else None


def _traced_quotations(document: Document, findings: list[Finding]) -> list[Span]:
    """The quotations that say or show whom they quote. A retelling in the middle of another is not one of them."""
    zones = find_zones(document)
    found = merge((finding.start, finding.end) for finding in findings)
    return [
        (start, end)
        for start, end in zones.quoted
        if share_in(found, start, end) >= TRACED_SHARE
        or touching(zones.citations, start - CITED_BEFORE, start)
        or touching(zones.citations, end - CITED_AFTER, end + CITED_AFTER)
    ]


def _template_text(
    document: Document, findings: list[Finding], sources: Mapping[str, Entry]
) -> tuple[list[Span], list[Span]]:
    """What follows a template, however weakly, and the part of that which repeats its words."""
    followed, repeated = [], []
    for finding in findings:
        source = sources[finding.source]
        if source.role != "template":
            continue
        for link in finding.sentences or [finding]:
            followed.append((link.start, link.end))
            ours = WORD.findall(document.text[link.start : link.end].casefold())
            theirs = set(WORD.findall(source.document.text[link.source_start : link.source_end].casefold()))
            if finding.kind == "copied" or sum(word in theirs for word in ours) >= REPEATED_SHARE * len(ours):
                repeated.append((link.start, link.end))
    return merge(followed), merge(repeated)


def _match(part: Finding, reason: Exclusion | None, document: Document, source: Document) -> Match:
    place = (part.source, part.start, part.end, part.source_start, part.source_end)
    return Match(
        **dict(part),
        id=hashlib.sha256(repr(place).encode()).hexdigest()[:16],
        excluded=reason,
        cited=reason != "bibliography" and _is_cited(part, document, source),
        led_by=None,
        words=len(words_in(document, part.start, part.end)),
        source_text=source.text[part.source_start : part.source_end],
    )


def _is_cited(part: Finding, document: Document, source: Document) -> bool:
    """A citation that was taken from the source with the passage does not credit that source."""
    sentences = touching(document.sentences, part.start, part.end) or [(part.start, part.end)]
    start, end = sentences[0][0], sentences[-1][1]
    # The paragraph before has its own citations.
    start -= len(document.text[max(0, start - CITED_BEFORE) : start].rpartition("\n\n")[2])
    ours = touching(find_zones(document).citations, start, end + CITED_AFTER)
    if not ours:
        return False
    around = source.text[max(0, part.source_start - CITED_BEFORE) : part.source_end + CITED_BEFORE]
    theirs = {tuple(WORD.findall(around, *span)) for span in find_citations(around)}
    return any(tuple(WORD.findall(document.text, *span)) not in theirs for span in ours)

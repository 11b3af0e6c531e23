"""Applies a collection's settings and dismissals to findings."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence

from retold.detection.entry import Entry
from retold.detection.finding import Finding
from retold.detection.leading import lead
from retold.detection.match import Dismissal, Exclusion, Match
from retold.detection.sensitivity import LEAST_STRENGTH
from retold.documents.zones.spans import merge, share_in, words_in
from retold.settings import Settings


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
    findings = list(findings)
    template = merge((f.start, f.end) for f in findings if sources[f.source].role == "template")
    matches = []
    for finding in findings:
        if settings.method == "passages" and finding.strength < LEAST_STRENGTH[settings.sensitivity]:
            continue
        source = sources[finding.source]
        words = len(words_in(entry.document, finding.start, finding.end))
        dismissed = merge(
            (d.start or 0, d.end or len(entry.document.text)) for d in dismissals if d.source == source.id
        )
        excluded: Exclusion | None = None
        if share_in(template, finding.start, finding.end) >= 0.5:
            excluded = "template"
        elif entry.authors & source.authors and not settings.count_self_reuse:
            excluded = "self"
        elif settings.method == "passages" and words < settings.shortest_match:
            excluded = "short"
        elif share_in(dismissed, finding.start, finding.end) >= 0.5:
            excluded = "dismissed"
        place = (finding.source, finding.start, finding.end, finding.source_start, finding.source_end)
        matches.append(
            Match(
                **dict(finding),
                id=hashlib.sha256(repr(place).encode()).hexdigest()[:16],
                excluded=excluded,
                cited=False,
                led_by=None,
                words=words,
                source_text=source.document.text[finding.source_start : finding.source_end],
            )
        )
    return sorted(lead(entry, matches, sources), key=lambda match: (match.start, match.end, match.source, match.id))

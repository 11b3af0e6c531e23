"""Puts a report together from what was found. It is quick, and never needs the encoder."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from retold.detection.entry import Entry
from retold.detection.finding import Finding
from retold.detection.judging import judge
from retold.detection.leading import credit
from retold.detection.sifting import LANGUAGE
from retold.documents.notices import NOT_ENGLISH
from retold.documents.words import Span
from retold.documents.zones.spans import merge, words_in
from retold.report.report import RecordedDismissal, Report, Source
from retold.settings import Settings


def build_report(
    entry: Entry,
    findings: Iterable[Finding],
    sources: Mapping[str, Entry],
    settings: Settings,
    *,
    model: str,
    class_size: int,
    dismissals: Sequence[RecordedDismissal] = (),
) -> Report:
    """class_size is the number of distinct works among the collection's submissions."""
    document = entry.document
    matches = judge(entry, findings, sources, settings, class_size=class_size, dismissals=dismissals)
    credited = credit(entry, matches, sources).values()
    total = max(1, len(document.words))
    led = Counter(match.source for match in credited)
    counted: dict[str, list[Span]] = defaultdict(list)
    for match in matches:
        if not match.excluded:
            counted[match.source].append((match.start, match.end))
    listed = [
        Source(
            source=name,
            role=sources[name].role,
            share=led[name] / total,
            overlap=sum(len(words_in(document, *span)) for span in merge(counted[name])) / total,
            handed_in=sources[name].handed_in,
        )
        for name in {match.source for match in matches}
    ]
    score = len(credited) / total
    compared = [document, *(sources[each.source].document for each in listed)]
    unjudged = settings.method == "ensemble" and any(each.language != LANGUAGE for each in compared)
    return Report(
        document=entry.id,
        text=document.text,
        words=len(document.words),
        score=score,
        level=settings.level(score),
        kinds={kind: words / total for kind, words in sorted(Counter(match.kind for match in credited).items())},
        matches=matches,
        sources=sorted(listed, key=lambda source: (-source.share, -source.overlap, source.source)),
        notices=[*document.notices, *([NOT_ENGLISH] if unjudged else [])],
        dismissals=list(dismissals),
        handed_in=entry.handed_in,
        model=model,
        settings=settings,
    )

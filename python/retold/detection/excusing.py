"""Decides which words of a finding are excused by where they stand, and cuts it there."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from retold.detection.cutting import cut
from retold.detection.finding import Finding
from retold.detection.match import Exclusion
from retold.documents.document import Document
from retold.documents.words import Span
from retold.documents.zones import find_zones
from retold.documents.zones.spans import count_words, share_in, touching, words_in
from retold.settings import Settings

# Fewer words than this are not worth a match of their own: a term in quotation marks, or the lead-in to a quotation.
SLIVER_WORDS = 6
# Some languages set a foreign name in quotation marks, and count each of its characters as a word.
NAME_WORDS = 16
# With fewer words than this outside them, a finding's evidence may all lie in its excused parts.
REST_WORDS = 25
# How many characters from its expected place a reworded quotation may stand in the source.
DRIFT = 100
# A few figures or a stock sentence, up to this many words, do not break a passage that goes on around them.
ASIDE_WORDS = 40
# A finding with more counted words than this is no echo of a prompt, and no accident of a source's references.
ECHO_WORDS = 60

Grounds = Mapping[Exclusion, Sequence[Span]]
"""For each reason, the stretches of the document where it holds. The first reason that holds is the one given."""


class _Run(NamedTuple):
    words: range
    reason: Exclusion | None


def excuse(
    finding: Finding, grounds: Grounds, document: Document, source: Document, settings: Settings
) -> list[tuple[Finding, Exclusion | None]]:
    """The finding's parts, in order, each with the reason why it does not count."""
    if not words_in(document, finding.start, finding.end):
        return [(finding, "short")]
    runs = _without_slivers(_runs(finding, grounds, document))
    runs = _without_what_was_carried(runs, finding, document, source)
    runs = _mark_short(runs, finding, document, settings)
    parts = cut(finding, _spans(runs, finding, document), document, source)
    return [
        (part, run.reason or _source_side(part, len(run.words), source, settings))
        for part, run in zip(parts, runs, strict=True)
    ]


def _runs(finding: Finding, grounds: Grounds, document: Document) -> list[_Run]:
    reasons: dict[int, Exclusion | None] = dict.fromkeys(words_in(document, finding.start, finding.end))
    for reason, spans in grounds.items():
        held = list(touching(spans, finding.start, finding.end))
        if held and finding.kind != "copied":
            # A rewording is known sentence by sentence, so a sentence goes with most of its words.
            held += [(s.start, s.end) for s in finding.sentences if share_in(spans, s.start, s.end) > 2 / 3]
        for start, end in held:
            for word in words_in(document, max(start, finding.start), min(end, finding.end)):
                reasons[word] = reasons[word] or reason
    return _joined([_Run(range(word, word + 1), reason) for word, reason in reasons.items()])


def _joined(runs: list[_Run]) -> list[_Run]:
    groups = [list(group) for _, group in groupby(runs, lambda run: run.reason)]
    return [_Run(range(group[0].words.start, group[-1].words.stop), group[0].reason) for group in groups]


def _spans(runs: list[_Run], finding: Finding, document: Document) -> list[Span]:
    starts = [finding.start, *(document.words[run.words[0]][0] for run in runs[1:])]
    ends = [*(document.words[run.words[-1]][1] for run in runs[:-1]), finding.end]
    return list(zip(starts, ends, strict=True))


def _without_slivers(runs: list[_Run]) -> list[_Run]:
    """Each sliver goes with the run before it. A finding of nothing but slivers goes by most of its words."""
    reasons = [run.reason for run in runs if len(run.words) >= SLIVER_WORDS]
    if not reasons:
        reasons = [Counter(run.reason for run in runs for _ in run.words).most_common(1)[0][0]]
    reason, kept = reasons[0], []
    for run in runs:
        if len(run.words) >= SLIVER_WORDS:
            reason = run.reason
        kept.append(_Run(run.words, reason))
    return _joined(kept)


def _without_what_was_carried(runs: list[_Run], finding: Finding, document: Document, source: Document) -> list[_Run]:
    """What came along with a passage that counts excuses nothing."""
    counted = sum(len(run.words) for run in runs if not run.reason)
    # Someone else's quotation, translated with no word of where it was found, was taken along with its marks.
    second_hand = finding.kind == "translated" and not touching(
        find_zones(document).citations, finding.start - DRIFT, finding.end + DRIFT
    )
    if not second_hand and (len(runs) == 1 or counted < REST_WORDS):
        return runs
    kept = []
    for index, part in enumerate(cut(finding, _spans(runs, finding, document), document, source)):
        run = runs[index]
        surrounded = 0 < index < len(runs) - 1 and not runs[index - 1].reason and not runs[index + 1].reason
        if run.reason == "quoted":
            name = surrounded and finding.kind == "translated" and len(run.words) <= NAME_WORDS
            carried = name or _is_quoted_in(source, part)
        elif run.reason == "common":
            carried = counted > ECHO_WORDS
        else:
            carried = surrounded and run.reason != "template" and len(run.words) <= min(ASIDE_WORDS, counted)
        kept.append(_Run(run.words, None) if carried else run)
    return _joined(kept)


def _is_quoted_in(source: Document, part: Finding) -> bool:
    drift = 0 if part.kind == "copied" else DRIFT
    marked = touching(find_zones(source).marked, part.source_start - drift, part.source_end + drift)
    return sum(end - start for start, end in marked) >= (part.source_end - part.source_start) / 2


def _mark_short(runs: list[_Run], finding: Finding, document: Document, settings: Settings) -> list[_Run]:
    # Two authors who cite the same works share those words honestly.
    citations = touching(find_zones(document).citations, finding.start, finding.end)

    def length(run: _Run) -> int:
        start, end = document.words[run.words[0]][0], document.words[run.words[-1]][1]
        cited = [(max(a, start), min(b, end)) for a, b in touching(citations, start, end)]
        return len(run.words) - count_words(document, cited)

    if finding.kind == "copied" or len(runs) == 1:
        # The parts of a copy are measured together, or quoting every other line would hide the lines between.
        if sum(length(run) for run in runs if not run.reason) >= settings.shortest_match:
            return runs
        return [_Run(run.words, run.reason or "short") for run in runs]
    least = max(settings.shortest_match, REST_WORDS)
    return [run if run.reason or length(run) >= least else _Run(run.words, "short") for run in runs]


def _source_side(part: Finding, words: int, source: Document, settings: Settings) -> Exclusion | None:
    """A sentence that names a book resembles the source's entry for that book, and takes nothing from it."""
    if words > ECHO_WORDS:
        return None
    zones = find_zones(source)
    grounds: Grounds = {
        "bibliography": [] if settings.count_bibliography else zones.bibliography,
        "boilerplate": zones.boilerplate,
        "not_prose": zones.not_prose,
    }
    return next((why for why in grounds if share_in(grounds[why], part.source_start, part.source_end) > 2 / 3), None)

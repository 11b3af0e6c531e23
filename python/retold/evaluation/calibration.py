"""Chooses a collection's settings, from labelled pairs or from work that is known to be honest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import get_args

import numpy as np

from retold.errors import RetoldError
from retold.evaluation.corpus import Mask, Scores
from retold.evaluation.figures import THRESHOLDS, Figures, best, sweep
from retold.report.report import Report
from retold.report.summary import Summary
from retold.settings import Sensitivity, Settings

# Fewer than these say nothing at all.
FEWEST_OF_A_LABEL = 5
FEWEST_HONEST = 4
SHOWN_DOCUMENTS = 3

# A level is reached at its setting, and a sweep flags what is above a threshold.
_LEVELS = THRESHOLDS[1:]
_JUST_UNDER = _LEVELS - 1e-9
_KEENEST_FIRST: list[Sensitivity] = list(reversed(get_args(Sensitivity)))
_LOWEST_DLCPM = Settings.model_json_schema()["properties"]["sentence_threshold"]["minimum"]

Check = Callable[[Settings], Sequence[Report]]
"""It may be called again with the same settings."""


@dataclass(frozen=True)
class Advice:
    settings: dict[str, object]
    evidence: list[str]


def from_sentences(dlcpm: Scores, labels: Mask, rate: float | None) -> Advice:
    thresholds = THRESHOLDS[THRESHOLDS >= _LOWEST_DLCPM]
    curve = sweep(dlcpm, labels, thresholds)
    place = _choose(curve, rate)
    return Advice(
        {"sentence_threshold": float(thresholds[place])},
        [
            _on_pairs(curve[place], rate),
            "Pairs of sentences can set only this threshold, and only dlpdm uses it. For the others, give documents.",
        ],
    )


def with_document_threshold(settings: Settings, cosines: Scores, labels: Mask) -> Settings:
    """As the thesis chooses it."""
    return _changed(settings, document_threshold=float(THRESHOLDS[best(sweep(cosines, labels))]))


def from_documents(check: Check, labels: Mask, start: Settings, rate: float | None) -> Advice:
    """check gives a report for each pair. A setting stays as it was at the start unless another does better."""
    steps = (
        [start.sensitivity] if start.method == "dlpdm" else dict.fromkeys([start.sensitivity, *get_args(Sensitivity)])
    )
    options = []
    for step in steps:
        settings = _changed(start, sensitivity=step)
        curve = sweep(np.array([report.score for report in check(settings)]), labels, _JUST_UNDER)
        place, usual = _choose(curve, rate), int(np.abs(_LEVELS - start.review_from).argmin())
        if _merit(curve[usual], rate) == _merit(curve[place], rate):
            place = usual
        options.append((curve[place], _with_review_from(settings, float(_LEVELS[place]))))
    figures, settings = max(options, key=lambda option: _merit(option[0], rate))
    if not figures.hits:
        raise RetoldError(
            "no_settings", "No settings flag any pair that is labelled 1, within the false flags allowed."
        )
    return Advice(_to_paste(settings), [_on_pairs(figures, rate)])


def from_honest(check: Check, start: Settings, rate: float) -> Advice:
    """The keenest settings whose level `review` need be no higher than at the start, and then the lowest such level.

    Where the documents are too few to vouch for the rate, nothing is made keener than it was.
    """
    before = _scored(check(start))
    if len(before) < FEWEST_HONEST:
        raise RetoldError(
            "too_few_documents",
            f"Calibration needs {FEWEST_HONEST} documents that are readable and long enough, and has {len(before)}.",
        )
    needed = ceil(round(1 / rate, 9)) - 1
    enough = len(before) >= needed
    tried = []
    for settings, scores in _ladder(check, start, enough):
        tried.append((lowest_level(scores, rate), settings))
        if tried[-1][0] <= start.review_from:
            break
    settings = min(tried, key=lambda each: each[0])[1]
    after = _scored(check(settings))
    level = max(lowest_level([report.score for report in after], rate), 0 if enough else start.review_from)
    if level > 1:
        raise RetoldError(
            "no_settings",
            f"{max(after, key=lambda report: report.score).document} matches other documents in full, so no settings "
            "would pass it. Take out copies and drafts, or give --by-folder.",
        )
    flagged = sum(report.score >= level for report in after)
    evidence = [f"{report.document} was left out: {report.error.message}" for report in check(start) if report.error]
    evidence.append(
        f"With these settings, {flagged} of the {len(after)} honest documents reach the level review. "
        f"Before, {sum(report.level != 'low' for report in before)} did."
    )
    if level > start.review_from:
        highest = sorted(after, key=lambda report: -report.score)[:SHOWN_DOCUMENTS]
        named = ", ".join(f"{report.document} ({report.score:.0%})" for report in highest if report.score)
        evidence.append(
            f"The level had to be raised, which hides real cases. Make sure that these are honest: {named}."
        )
    if not enough:
        evidence.append(
            f"These are too few to vouch for {rate * 100:.3g}% of false flags, which takes {needed:,} documents. They "
            f"vouch for {1 / (len(after) + 1):.1%}, so no setting was made keener."
        )
    return Advice(_to_paste(_with_review_from(settings, level)), evidence)


def lowest_level(scores: Sequence[float], rate: float) -> float:
    """Infinite if there is none. A new document beats all but k of n like it with a chance of (k + 1) / (n + 1)."""
    allowed = max(0, floor(round(rate * (len(scores) + 1), 9)) - 1)
    highest = max(sorted(scores)[: len(scores) - allowed], default=0)
    return float(_LEVELS[highest < _JUST_UNDER].min(initial=np.inf))


def _scored(reports: Sequence[Report]) -> list[Report]:
    return [report for report in reports if Summary.of(report).scored]


def _ladder(check: Check, start: Settings, keener: bool) -> Iterator[tuple[Settings, list[float]]]:
    """Ever more cautious settings, each with the documents' scores."""
    if start.method == "dlpdm":
        reports = _scored(check(start))
        for threshold in [start.sentence_threshold, *THRESHOLDS[start.sentence_threshold < THRESHOLDS][:-1].tolist()]:
            yield _changed(start, sentence_threshold=threshold), [_score_above(each, threshold) for each in reports]
    else:
        for step in _KEENEST_FIRST[0 if keener else _KEENEST_FIRST.index(start.sensitivity) :]:
            settings = _changed(start, sensitivity=step)
            yield settings, [report.score for report in _scored(check(settings))]


def _score_above(report: Report, threshold: float) -> float:
    """What dlpdm would score at a higher threshold, which saves checking again for each."""
    counted = {
        match.start: match.words for match in report.matches if not match.excluded and match.strength > threshold
    }
    return sum(counted.values()) / max(1, report.words)


def _choose(curve: list[Figures], rate: float | None) -> int:
    place = best(curve, lambda figures: _merit(figures, rate))
    if rate is not None and curve[place].false_flag_rate > rate:
        raise RetoldError("no_settings", "Too many pairs labelled 0 match in full, so no settings would pass them.")
    return place


def _merit(figures: Figures, rate: float | None) -> tuple[float, ...]:
    """The best F1 or, with a rate, the most found within it."""
    return (figures.f1,) if rate is None else (figures.false_flag_rate <= rate, figures.recall, figures.precision)


def _on_pairs(figures: Figures, rate: float | None) -> str:
    honest = figures.false_flags + figures.clean
    said = (
        f"On the pairs that they were chosen on, these settings give {figures}. They flag {figures.false_flags:,} of "
        f"the {honest:,} pairs labelled 0."
    )
    return said + (
        f" That is too few pairs to vouch for {rate * 100:.3g}%." if rate and rate * (honest + 1) < 1 else ""
    )


def _changed(settings: Settings, **changes: object) -> Settings:
    return Settings.model_validate(settings.model_dump() | changes)


def _with_review_from(settings: Settings, level: float) -> Settings:
    return _changed(settings, review_from=level, high_from=max(level, settings.high_from))


def _to_paste(settings: Settings) -> dict[str, object]:
    """Those that were chosen, and any other that the choice rests on."""
    own = {"document_threshold", "sentence_threshold"} if settings.method == "dlpdm" else {"sensitivity"}
    return settings.model_dump(
        include={"method", "review_from", "high_from", *own, *settings.model_dump(exclude_defaults=True)}
    )

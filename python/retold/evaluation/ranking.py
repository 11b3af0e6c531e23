"""Chooses each measure's threshold on the training part, and ranks the measures on the test part."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle

import numpy as np

from retold.checking.batch import Progress
from retold.checking.cache import Cache
from retold.checking.checker import Checker
from retold.documents.plain import plain
from retold.encoder.choice import DeviceChoice
from retold.ensemble.trained import Ensemble
from retold.evaluation import measures
from retold.evaluation.choices import Measure
from retold.evaluation.corpus import Mask, Pair, Scores, Split, labels_of, require_english_sentences, split
from retold.evaluation.figures import THRESHOLDS, Figures, best, sweep
from retold.evaluation.vectors import Texts, embed, prepared


@dataclass(frozen=True)
class Result:
    measure: str
    model: str
    threshold: float | None
    """The mean of the rounds' thresholds."""
    figures: Figures
    seconds: float
    training_curve: Sequence[Figures] = ()
    test_curve: Sequence[Figures] = ()


@dataclass(frozen=True)
class Ranking:
    results: list[Result]
    """Best F1 first."""
    split: Split
    flagging_all: Figures
    fixed: bool
    """Whether the threshold was given, not chosen."""


def rank(
    pairs: list[Pair],
    chosen: Collection[Measure],
    models: Sequence[str],
    *,
    threshold: float | None,
    lemmas: bool,
    ensemble: Ensemble | None,
    device: DeviceChoice,
    cache: Cache,
    progress: Progress,
) -> Ranking:
    """A given threshold needs no training part, so all the pairs are tested unless some are marked for it."""
    parts, labels = split(pairs, trains=threshold is None), labels_of(pairs)
    tested = np.any([test for _, test in parts.rounds], axis=0)
    results = [_judged(pairs, tested, ensemble, device)] if ensemble else []
    texts = prepared(pairs) if lemmas else [(plain(pair.first), plain(pair.second)) for pair in pairs]
    checkers = (Checker(model, device) for model in dict.fromkeys(models))
    needed = tested if threshold is not None else np.ones(len(pairs), bool)
    for measure, model, scores, seconds in [
        *(each for checker in checkers for each in _by_model(texts, needed, chosen, checker, cache, progress)),
        *_baselines(texts, parts, chosen),
    ]:
        results.append(_result(measure, model, scores, seconds, labels, parts, threshold))
    results.sort(key=lambda result: (-result.figures.f1, -result.figures.mcc))
    return Ranking(results, parts, Figures.of(tested[tested], labels[tested]), threshold is not None)


Scored = tuple[str, str, list[Scores], float]
"""A measure, its model, all the pairs' scores in each round or once for all rounds, and the seconds they took."""


def _by_model(
    texts: list[Texts], needed: Mask, chosen: Collection[Measure], checker: Checker, cache: Cache, progress: Progress
) -> Iterator[Scored]:
    some = [pair for pair, wanted in zip(texts, needed, strict=True) if wanted]
    for whole, group in ((False, measures.OF_VECTORS), (True, measures.OF_WHOLE_VECTORS)):
        if wanted := [measure for measure in group if measure in chosen]:
            firsts, seconds, encoding = embed(some, checker, cache, progress, whole)
            for measure in wanted:
                scores = np.zeros(len(texts))
                scores[needed], took = _timed(partial(group[measure], firsts, seconds, some))
                yield measure, checker.name, [scores], encoding + took


def _baselines(texts: list[Texts], parts: Split, chosen: Collection[Measure]) -> Iterator[Scored]:
    for measure, score in measures.OF_TEXTS.items():
        if measure in chosen:
            scores, took = _timed(partial(score, texts))
            yield measure, "", [scores], took
    for measure, fitted in measures.FITTED.items():
        if measure in chosen:
            rounds = [_timed(partial(fitted, texts, training)) for training, _ in parts.rounds]
            yield measure, "", [scores for scores, _ in rounds], float(np.mean([took for _, took in rounds]))


def _timed(score: Callable[[], Scores]) -> tuple[Scores, float]:
    start = time.perf_counter()
    return score(), time.perf_counter() - start


def _result(
    measure: str, model: str, scores: list[Scores], seconds: float, labels: Mask, parts: Split, fixed: float | None
) -> Result:
    figures, thresholds, training_curves, test_curves = Figures(), [], [], []
    for (training, test), found in zip(parts.rounds, cycle(scores), strict=False):
        if fixed is None:
            training_curves.append(sweep(found[training], labels[training]))
        thresholds.append(float(THRESHOLDS[best(training_curves[-1])]) if fixed is None else fixed)
        figures += Figures.of(found[test] > thresholds[-1], labels[test])
        test_curves.append(sweep(found[test], labels[test]))
    threshold = round(float(np.mean(thresholds)), 6)
    return Result(measure, model, threshold, figures, seconds, _added(training_curves), _added(test_curves))


def _added(curves: list[list[Figures]]) -> list[Figures]:
    return [sum(step, Figures()) for step in zip(*curves, strict=True)]


def _judged(pairs: list[Pair], tested: Mask, ensemble: Ensemble, device: DeviceChoice) -> Result:
    some = [pair for pair, wanted in zip(pairs, tested, strict=True) if wanted]
    require_english_sentences(some)
    encoder = Checker(ensemble.model, device).encoder if ensemble.model else None
    start = time.perf_counter()
    verdicts = np.array(ensemble.judge([(pair.first, pair.second) for pair in some], encoder))
    return Result(
        "ensemble", ensemble.model or "", None, Figures.of(verdicts, labels_of(some)), time.perf_counter() - start
    )

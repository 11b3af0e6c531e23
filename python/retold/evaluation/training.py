"""Trains the ensemble on labelled pairs of English sentences."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from retold.checking.batch import Progress
from retold.checking.cache import Cache
from retold.checking.checker import Checker
from retold.ensemble.features import is_graded, measure
from retold.ensemble.file import FORMAT_VERSION, Contents, EncoderUsed
from retold.ensemble.frequencies import Frequencies
from retold.ensemble.parsing import Parsed, parse_pairs, require_parser
from retold.ensemble.similarities import probe, similarities, similarity_names
from retold.ensemble.trained import CHUNK_PAIRS
from retold.ensemble.wordnet import require_wordnet
from retold.evaluation.choices import Clustering
from retold.evaluation.corpus import Pair, Scores, labels_of, require_both_labels, require_english_sentences
from retold.evaluation.figures import Figures
from retold.evaluation.machines import fit
from retold.evaluation.vectors import model_key

FEWEST_OF_A_LABEL = 10


def train(
    pairs: list[Pair], clustering: Clustering, checker: Checker | None, cache: Cache, progress: Progress
) -> tuple[Contents, Figures | None]:
    """The ensemble, and its figures on the test part if there is one. A checker adds its model's similarities."""
    require_parser()
    require_wordnet()
    labels, test = labels_of(pairs), np.array([pair.test for pair in pairs])
    require_both_labels(labels[~test], FEWEST_OF_A_LABEL, "Training")
    require_english_sentences(pairs)
    encoder = None
    if checker:
        model = str(Path(checker.name).resolve()) if Path(checker.name).is_dir() else checker.name
        encoder = EncoderUsed(model=model, probe=probe(checker.encoder).tolist())

    parsed = _parse(pairs, progress)
    frequencies = Frequencies.of([each for each, pair in zip(parsed, pairs, strict=True) if not pair.test])
    names, rows = _measure(parsed, frequencies, progress)
    # By the other features, nearly every pair would agree with every centroid, and one cluster would hold them all.
    graded = rows[~test][:, [is_graded(name) for name in names]]
    if checker:
        names += similarity_names()
        rows = np.hstack([rows, _similarities(parsed, checker, cache, progress)])

    training = rows[~test]
    means, scales = training.mean(axis=0), training.std(axis=0)
    scales[scales < 1e-9] = 1  # a feature that never varied
    lower, top = fit(graded, (training - means) / scales, labels[~test], clustering, progress)
    contents = Contents(
        format="retold-ensemble",
        version=FORMAT_VERSION,
        encoder=encoder,
        features=names,
        means=means.tolist(),
        scales=scales.tolist(),
        lower=lower,
        top=top,
        frequencies=frequencies,
    )
    return contents, Figures.of(contents.margins(rows[test]) > 0, labels[test]) if test.any() else None


def _parse(pairs: list[Pair], progress: Progress) -> list[Parsed]:
    advance = progress("Parsing", len(pairs))
    parsed = []
    for first in range(0, len(pairs), CHUNK_PAIRS):
        chunk = pairs[first : first + CHUNK_PAIRS]
        parsed += parse_pairs([(pair.first, pair.second) for pair in chunk])
        advance(len(chunk))
    return parsed


def _measure(parsed: Sequence[Parsed], frequencies: Frequencies, progress: Progress) -> tuple[list[str], Scores]:
    advance = progress("Measuring", len(parsed))
    rows = []
    for pair in parsed:
        features = measure(*pair, frequencies)
        rows.append(list(features.values()))
        advance(1)
    return list(features), np.array(rows, float)


def _similarities(parsed: Sequence[Parsed], checker: Checker, cache: Cache, progress: Progress) -> Scores:
    """The cache keeps each pair's few numbers, since its token vectors are too large."""
    model = model_key(checker)
    keys = [(model, "similarities", FORMAT_VERSION, pair) for pair in parsed]
    rows = [cache.get(key) or b"" for key in keys]
    missing = [place for place, row in enumerate(rows) if not row]
    advance = progress("Encoding", len(missing))
    for first in range(0, len(missing), CHUNK_PAIRS):
        chunk = missing[first : first + CHUNK_PAIRS]
        for place, found in zip(chunk, similarities([parsed[each] for each in chunk], checker.encoder), strict=True):
            rows[place] = np.array(list(found.values()), float).tobytes()
            cache.put(keys[place], rows[place])
        advance(len(chunk))
    return np.array([np.frombuffer(row) for row in rows])

"""Fills an archive with real texts, and with made-up essays on the same themes that exist only as vectors."""

import json
from dataclasses import dataclass

import numpy as np
from sqlalchemy import insert

from retold.archive.codes import DIRECTIONS, signs_of, to_codes
from retold.archive.collections import put_collection
from retold.archive.keys import add_key
from retold.archive.tables import CodesRow, DocumentRow, Need, Priority, TextRow
from retold.checking.checker import Checker
from retold.detection.windows import search_rows, sentence_bounds, sum_windows
from retold.documents.reader import read_text
from retold.encoder.vectors import unit
from retold.service.work.encoding import index_fingerprint, open_coder
from retold.settings import Settings

TENANT, TENANT_ID = 1, "university"
PLANTED = "planted.json"
# Of an essay of 1,000 words.
WINDOWS = 45
CLASS_SIZE = 100
# A made-up essay blends this many real ones. With fewer, some would be near copies of each other.
BLENDED = 3


@dataclass
class Real:
    key: int
    document: object
    sides: np.ndarray
    middles: np.ndarray
    """Of its windows, in characters."""


class Theme:
    """Blends keep the mean and the covariance of the real windows, and how each follows from the one before."""

    def __init__(self, windows, queries):
        # Blending is linear, so a window's products with the queries can be blended with it.
        rows = np.hstack([windows, windows @ queries.T])
        self._mean, self._count = rows.mean(axis=0), len(rows)
        self._rest = ((rows - self._mean) / np.float32(BLENDED**0.5))[np.arange(len(rows) + WINDOWS) % len(rows)]

    def essay(self, chance):
        """Its windows, and each query's best cosine with any of them."""
        rows = sum((self._rest[at : at + WINDOWS] for at in chance.integers(self._count, size=BLENDED)), self._mean)
        sides = rows[:, :DIRECTIONS]
        return sides, (rows[:, DIRECTIONS:] / np.sqrt(np.einsum("ij,ij->i", sides, sides))[:, None]).max(axis=0)


def fill(database, scenarios, essays):
    """Notes which planted sources an exhaustive search finds, and prints how clustered the filler is."""
    checker, chance = Checker(), np.random.default_rng(0)
    fingerprint, reals = index_fingerprint(checker), _encode(checker, scenarios)
    cases, groups = [], []
    for scenario in scenarios:
        named = {name: reals[text] for name, text in (scenario["submissions"] | scenario["sources"]).items()}
        cases += [(named[case["document"]], named[case["source"]], case) for case in scenario["cases"]]
        groups.append(list(named.values()))
    # Two copies of one text are stored as one document, which is not its own source.
    cases = [case for case in cases if case[0] is not case[1]]
    borrowers, sources = ({case[side].key for case in cases} for side in (0, 1))
    # No filler is made from a text that has a part in a case.
    groups = [[real for real in group if real.key not in borrowers | sources] for group in groups]
    groups = [group for group in groups if len(group) >= 2 * BLENDED]
    _compare_clustering(groups, chance)

    passages = [
        unit(real.sides[(case["start"] <= real.middles) & (real.middles < case["end"])]) for real, _, case in cases
    ]
    queries, ends = np.concatenate(passages), np.cumsum([len(passage) for passage in passages])
    archived = [real for real in reals.values() if real.key in sources or real.key not in borrowers]
    with database.write() as session:
        add_key(session, TENANT_ID)
        new = [real for real in reals.values() if real.key in borrowers - sources]
        for name, group in {"new": new, "real": archived}.items():
            _store(session, name, fingerprint, [(real.key, real.document, real.sides) for real in group])

    themes = [Theme(np.concatenate([real.sides for real in group]), queries) for group in groups]
    closest_filler = np.zeros(len(queries))
    for number, start in enumerate(range(0, essays, CLASS_SIZE)):
        made = [themes[number % len(themes)].essay(chance) for _ in range(min(CLASS_SIZE, essays - start))]
        closest_filler = np.max([closest_filler, *(cosines for _, cosines in made)], axis=0)
        keyed = enumerate(made, len(reals) + start + 1)
        with database.write() as session:
            _store(session, f"class{number}", fingerprint, [(key, _STAND_IN, sides) for key, (sides, _) in keyed])

    cosines = {real.key: (queries @ unit(real.sides).T).max(axis=1) for real in archived}
    found = {}
    for (real, source, _), passage, end in zip(cases, passages, ends, strict=True):
        part = slice(end - len(passage), end)
        rivals = [closest_filler[part], *(best[part] for key, best in cosines.items() if key != real.key)]
        pair = real.key, source.key
        found[pair] = found.get(pair, False) or bool((cosines[source.key][part] >= np.max(rivals, axis=0)).any())
    planted = [{"document": pair[0], "source": pair[1], "exhaustive": hit} for pair, hit in found.items()]
    (database.folder / PLANTED).write_text(json.dumps(planted))
    print(f"From a planted window to the nearest of all the filler: {closest_filler.mean():.3f}")
    print(f"{len(reals):,} real texts, and {essays:,} made-up essays on {len(themes)} themes")


_STAND_IN = read_text("This essay exists only as vectors.")


def _encode(checker, scenarios):
    coder, reals = open_coder(checker), {}
    texts = (text for scenario in scenarios for role in ("submissions", "sources") for text in scenario[role].values())
    for key, text in enumerate(dict.fromkeys(texts), 1):
        document = read_text(text)
        vectors = checker.encode(document, "passages")
        spans, rows = sum_windows(sentence_bounds(document, vectors), vectors.rows.astype(np.float32))
        middles = np.asarray(document.word_starts)[spans[rows.any(axis=1)].sum(axis=1) // 2]
        reals[text] = Real(key, document, coder.sides(search_rows(document, vectors)), middles)
    return reals


def _compare_clustering(groups, chance):
    """With a quarter of each theme's texts held out, and as many made-up windows as there are real ones left."""
    figures = []
    for group in groups:
        held = unit(np.concatenate([real.sides for real in group[::4]]))[:500]
        kept = [real.sides for number, real in enumerate(group) if number % 4]
        theme = Theme(np.concatenate(kept), held)
        made = [theme.essay(chance)[0] for _ in range(max(2, sum(map(len, kept)) // WINDOWS))]
        figures.append([_nearest(held, kept), _nearest(held, made), _nearest(unit(made[0]), made[1:])])
    real, to_filler, within = np.median(figures, axis=0)
    print(
        f"Cosine to the nearest window, in the median theme: real to real {real:.3f}, real to filler {to_filler:.3f},"
        f" filler to filler {within:.3f}"
    )


def _nearest(queries, documents):
    return (queries @ unit(np.concatenate(documents)).T).max(axis=1).mean()


def _store(session, name, fingerprint, documents):
    collection = put_collection(session, TENANT, name, Settings())
    collection.index_version = len(documents)
    alike = {"tenant_key": TENANT, "collection_key": collection.key, "role": "source", "salt": "", "sha256": ""}
    alike |= {"indexed_with": fingerprint, "admitted": True, "announced": True, "state": "done"}
    alike |= {"need": Need.NOTHING, "priority": Priority.BULK}
    rows, texts, codes = [], [], []
    for version, (key, document, sides) in enumerate(documents, 1):
        rows.append({**alike, "key": key, "id": f"d{key}", "size": len(document.text), "words": len(document.words)})
        texts.append({"document_key": key, "data": document.model_dump_json().encode()})
        place, data = {"document_key": key, "collection_key": collection.key, "version": version}, to_codes(sides)
        codes.append({**place, "signs": signs_of(data).tobytes(), "data": data.tobytes()})
    for table, values in ((DocumentRow, rows), (TextRow, texts), (CodesRow, codes)):
        session.execute(insert(table.__table__), values)

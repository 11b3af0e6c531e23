"""The method from end to end: shared runs, candidates, and a verdict on each, followed for as long as it lasts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from threadpoolctl import ThreadpoolController

from retold.detection.entry import Entry
from retold.detection.finding import Finding
from retold.detection.passages.candidates import Candidate, WindowSearch
from retold.detection.passages.copies import RunIndex
from retold.detection.passages.findings import to_findings
from retold.detection.passages.passage import Passage
from retold.detection.passages.regions import Place, Regions
from retold.detection.sensitivity import least_strength
from retold.encoder.vectors import Vectors
from retold.settings import Sensitivity

# How many candidates may prove to be nothing, for each role of source. More finds a little more, and takes longer.
LEAST_TRIES = 8
WORDS_A_TRY = 200
# A long document has many weak candidates by chance, so the tries that its length earns go only to those with this
# margin. Lower has more of the sources encoded again, for nothing.
LONG_MARGIN = 0.16
# Two regions whose middles are this close in both texts would give the same verdict.
SAME_PLACE_WORDS = 40
# A passage that ends this far from its region's middle may go on outside it. Each second look risks a wider edge.
FOLLOW_WORDS = 65

_ROLES = {"template": 0, "source": 1, "submission": 2}


def find_passages(
    checked: Sequence[Entry],
    pool: Sequence[Entry],
    vectors: Mapping[str, Vectors],
    regions: Regions,
    sensitivity: Sensitivity,
) -> Iterator[list[Finding]]:
    """The findings of each checked document in turn. Every sensitivity asks for the same verdicts."""
    pool = sorted((entry for entry in pool if len(vectors[entry.id].rows)), key=_precedence)
    if not pool:
        yield from ([] for _ in checked)
        return
    sources = {entry.id: entry for entry in pool}
    index, windows, libraries = RunIndex(pool), WindowSearch(pool, vectors), ThreadpoolController()
    for entry in checked:
        if entry.id not in sources:
            yield []
            continue
        runs = index.runs(entry)
        candidates = windows.candidates(entry)
        # A verdict's matrices are small, and BLAS's idle threads would spin on the cores that the encoder needs next.
        with libraries.limit(limits=1, user_api="blas"):
            retellings = _follow(entry, candidates, runs, regions)
        findings = []
        for name in sorted({*runs, *retellings}):
            least = least_strength(sensitivity, sources[name].role)
            strong = [each for each in retellings.get(name, []) if each.strength >= least]
            findings += to_findings(entry.document, sources[name], runs.get(name, []), strong)
        yield findings


def _precedence(entry: Entry) -> tuple[int, float, str, str]:
    """An order that never depends on the files' own, with the likelier origins of a passage first."""
    return _ROLES[entry.role], entry.handed_in.timestamp() if entry.handed_in else 0, entry.document.digest, entry.id


def _follow(
    entry: Entry, candidates: list[Candidate], runs: Mapping[str, list[Passage]], regions: Regions
) -> dict[str, list[Passage]]:
    allowed = max(LEAST_TRIES, len(entry.document.words) // WORDS_A_TRY)
    failed: Counter[str] = Counter()
    found: dict[str, list[Passage]] = defaultdict(list)
    tried: dict[str, list[Place]] = defaultdict(list)
    for margin, source, start, end, source_start, source_end in candidates:
        if failed[source.role] >= (allowed if margin >= LONG_MARGIN else LEAST_TRIES):
            continue
        places = [Place(middle := (start + end) // 2, (source_start + source_end) // 2)]
        if any(each.start <= start and end <= each.end for each in runs.get(source.id, [])):
            continue
        if any(each.start <= middle < each.end for each in found[source.id]):
            continue
        while places:
            place = places.pop()
            if any(_distance(place, other) <= SAME_PLACE_WORDS for other in tried[source.id]):
                continue
            tried[source.id].append(place)
            passages = regions.verdict(entry, source, place)
            failed[source.role] += not passages
            found[source.id] += passages
            for passage in passages:
                ends = Place(passage.start, passage.source_start), Place(passage.end, passage.source_end)
                places += [edge for edge in ends if _distance(edge, place) >= FOLLOW_WORDS]
    return found


def _distance(place: Place, other: Place) -> int:
    return max(abs(place.word - other.word), abs(place.source_word - other.source_word))

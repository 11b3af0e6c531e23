"""The paper's twelve measures of a pair of sentences: each in both directions, on lemmas and again with synonyms."""

import bz2
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import exp, log, log2

from retold.ensemble import wordnet
from retold.ensemble.frequencies import LONGEST_GRAM, Frequencies, Gram, grams
from retold.ensemble.parsing import Sentence

# The paper's L. A word is significant if fewer than one pair in twenty holds it.
LEAST_IDF = log(20)
# Rarer still: mostly names and numbers, which a paraphrase cannot change.
RAREST_IN_PAIRS = 200, 1000
# Enough to join "decide" and "decision". Fewer would join unrelated words.
STEM_LETTERS = 4
# An added phrase shows as about this many words in a row with no counterpart.
STRETCH_WORDS = 5
# What is left of the length's likeness for each word that the candidate is shorter.
SHORTFALL_BASE = 0.8
# NIST's own brevity penalty, which is a half for a candidate of two thirds the length.
_NIST_BETA = log(0.5) / log(1.5) ** 2
# A changed number or subject says more than a changed adverb, so dependencies are compared role by role too.
_ROLES = {
    "subjects": ("nsubj", "nsubjpass"),
    "objects": ("dobj", "attr"),
    "predicates": ("ROOT", "ccomp"),
    "quantities": ("nummod", "quantmod"),
    "objects of prepositions": ("pobj",),
    "attributes": ("compound", "amod"),
    "clauses": ("advcl", "relcl", "acl", "xcomp"),
    "conjuncts": ("conj", "appos"),
    "negations": ("neg",),
    "adverbials": ("npadvmod", "advmod"),
}

Overlap = tuple[int, int]
"""How many of the candidate's n-grams the reference has too, and how many there are."""


def measure(first: Sentence, second: Sentence, frequencies: Frequencies) -> dict[str, float]:
    return in_order(_one_way(first, second, frequencies), _one_way(second, first, frequencies))


def is_graded(name: str) -> bool:
    """False for a feature that counts a handful of words. Most pairs agree exactly in many of those."""
    return not name.startswith(("unmatched ", "words of one pair "))


def in_order(there: dict[str, float], back: dict[str, float]) -> dict[str, float]:
    """Both directions by size, so that it does not matter which sentence comes first."""
    picks = ("lower", min), ("higher", max)
    return {f"{name}, {side}": pick(there[name], back[name]) for side, pick in picks for name in there}


def _one_way(candidate: Sentence, reference: Sentence, frequencies: Frequencies) -> dict[str, float]:
    size, other_size = len(candidate.lemmas), len(reference.lemmas)
    exact = _compare(candidate, reference, frequencies)
    renamed = _with_synonyms(candidate, reference)
    loose = exact if renamed == candidate else _compare(renamed, reference, frequencies)
    return {
        "length difference": (size - other_size) / max(1, size, other_size),
        "length shortfall": SHORTFALL_BASE ** max(0, other_size - size),
        "dependency similarity": _dependency_similarity(candidate, reference),
        **_relatedness(candidate, reference),
        **exact,
        **{f"{name} with synonyms": value for name, value in loose.items()},
    }


def _with_synonyms(candidate: Sentence, reference: Sentence) -> Sentence:
    """The candidate in the reference's words, where it has a synonym for one that it lacks."""
    ours, theirs = set(candidate.lemmas), set(reference.lemmas)
    spare = {sense: lemma for lemma in sorted(theirs - ours) for sense in wordnet.synsets(lemma)}
    names = {lemma: spare[min(shared)] for lemma in ours - theirs if (shared := wordnet.synsets(lemma) & spare.keys())}
    return replace(candidate, lemmas=[names.get(lemma, lemma) for lemma in candidate.lemmas])


def _compare(candidate: Sentence, reference: Sentence, frequencies: Frequencies) -> dict[str, float]:
    ours, theirs = candidate.lemmas, reference.lemmas
    shared = [grams(ours, n) & grams(theirs, n) for n in range(1, LONGEST_GRAM + 1)]
    plain = [(each.total(), max(0, len(ours) - skipped)) for skipped, each in enumerate(shared)]
    syntactic = list(map(_overlap, _syntactic_grams(candidate), _syntactic_grams(reference)))
    rare, other_rare = ([word for word in words if frequencies.idf(word) > LEAST_IDF] for words in (ours, theirs))
    significant = [_overlap(grams(rare, n), grams(other_rare, n)) for n in range(1, 5)]
    features = {}
    for n in (1, 2, 3):
        features[f"{n}-grams"] = _share(plain[n - 1])
        features[f"syntactic {n}-grams"] = _share(syntactic[n - 1])
    for n in (1, 2, 3, 4):
        features[f"BLEU-{n}"] = _bleu(plain[:n], len(ours), len(theirs))
        features[f"BLEU-{n} of rare words"] = _bleu(significant[:n], len(rare), len(other_rare))
    known = set(theirs)
    lacking = Counter(relation for relation, word in zip(candidate.relations, ours, strict=True) if word not in known)
    for role, relations in _ROLES.items():
        features[f"unmatched {role}"] = sum(lacking[relation] for relation in relations)
    for pairs in RAREST_IN_PAIRS:
        found = [word in known for word in ours if frequencies.idf(word) >= log(pairs)]
        features[f"words of one pair in {pairs}"] = _share((sum(found), len(found)))
        features[f"unmatched words of one pair in {pairs}"] = found.count(False)
    stems, other_stems = ([word[:STEM_LETTERS] for word in words] for words in (ours, theirs))
    return features | {
        "stems": _share(_overlap(grams(stems, 1), grams(other_stems, 1))),
        "dependencies": _share(_overlap(_dependencies(candidate), _dependencies(reference))),
        "syntactic BLEU": _bleu(syntactic, len(ours), len(theirs)),
        "NIST": _nist(shared, len(ours), len(theirs), frequencies),
        "METEOR": _meteor(ours, theirs),
        "Badger": _badger(ours, theirs),
    }


def _overlap(ours: Counter[Gram], theirs: Counter[Gram]) -> Overlap:
    return (ours & theirs).total(), ours.total()


def _share(overlap: Overlap) -> float:
    return overlap[0] / max(1, overlap[1])


def _dependencies(sentence: Sentence) -> Counter[Gram]:
    words = zip(sentence.heads, sentence.relations, sentence.lemmas, strict=True)
    return Counter((sentence.lemmas[head], relation, lemma) for head, relation, lemma in words)


def _syntactic_grams(sentence: Sentence) -> list[Counter[Gram]]:
    """The connected pieces of the tree, of one, two and three words. A single word goes with its relation."""
    lemmas, heads = sentence.lemmas, sentence.heads
    edges = [(head, word) for word, head in enumerate(heads) if head != word]
    children = defaultdict(list)
    for head, word in edges:
        children[head].append(lemmas[word])
    triples: Counter[Gram] = Counter(
        ("chain", lemmas[heads[head]], lemmas[head], lemmas[word]) for head, word in edges if heads[head] != head
    )
    triples.update(("fork", lemmas[head], *two) for head in children for two in combinations(sorted(children[head]), 2))
    singles: Counter[Gram] = Counter(zip(lemmas, sentence.relations, strict=True))
    return [singles, Counter((lemmas[head], lemmas[word]) for head, word in edges), triples]


def _dependency_similarity(candidate: Sentence, reference: Sentence) -> float:
    """How alike each word is to the reference's nearest word in the same relation, on average."""
    ours, theirs = _by_relation(candidate), _by_relation(reference)
    total = sum(
        max(wordnet.likeness(*word, *other) for other in theirs[relation]) * _brevity(len(words), len(theirs[relation]))
        for relation, words in ours.items()
        if relation in theirs
        for word in words
    )
    return total / max(1, len(candidate.lemmas))


def _relatedness(candidate: Sentence, reference: Sentence) -> dict[str, float]:
    """How far the words that the reference lacks are from those that it has instead."""
    ours, theirs = set(candidate.lemmas), set(reference.lemmas)
    spare = {word for word in zip(reference.lemmas, reference.tags, strict=True) if word[0] not in ours}
    gaps = [
        0 if lemma in theirs else 1 - max((wordnet.likeness(lemma, tag, *other) for other in spare), default=0)
        for lemma, tag in zip(candidate.lemmas, candidate.tags, strict=True)
    ]
    return {
        "mean unrelatedness": sum(gaps) / max(1, len(gaps)),
        "total unrelatedness": sum(gaps),
        "unrelated stretch": max((sum(gaps[at : at + STRETCH_WORDS]) for at in range(len(gaps))), default=0),
    }


def _by_relation(sentence: Sentence) -> dict[str, list[tuple[str, str]]]:
    words = defaultdict(list)
    for relation, lemma, tag in zip(sentence.relations, sentence.lemmas, sentence.tags, strict=True):
        words[relation].append((lemma, tag))
    return words


def _brevity(size: int, other_size: int) -> float:
    return min(1, exp(1 - other_size / size)) if size else 0


def _bleu(overlaps: Sequence[Overlap], size: int, other_size: int) -> float:
    """One is added to each count above the unigrams', or a single sentence would often score 0."""
    product = _share(overlaps[0])
    for shared, total in overlaps[1:]:
        product *= (shared + 1) / (total + 1)
    return float(product ** (1 / len(overlaps))) * _brevity(size, other_size)


def _nist(shared: Sequence[Counter[Gram]], size: int, other_size: int, frequencies: Frequencies) -> float:
    """Divided by the most that one word can tell, to bring it to the range of the other measures."""
    if not shared[0]:
        return 0
    bits = sum(
        frequencies.information(gram) * count / (size - skipped)
        for skipped, found in enumerate(shared)
        for gram, count in found.items()
    )
    return bits * exp(_NIST_BETA * log(min(1, size / other_size)) ** 2) / max(1, log2(frequencies.words))


def _meteor(ours: Sequence[str], theirs: Sequence[str]) -> float:
    """With Banerjee and Lavie's weights. A word takes the free place that continues its chunk, or else the first."""
    places = defaultdict(list)
    for place, word in enumerate(theirs):
        places[word].append(place)
    matches = chunks = 0
    following = -1
    for word in ours:
        if not (free := places[word]):
            following = -1
            continue
        place = following if following in free else free[0]
        free.remove(place)
        matches, chunks, following = matches + 1, chunks + (place != following), place + 1
    return 10 * matches / (len(ours) + 9 * len(theirs)) * (1 - 0.5 * (chunks / matches) ** 3) if matches else 0


def _badger(ours: Sequence[str], theirs: Sequence[str]) -> float:
    """The share of the candidate that the reference saves a Burrows-Wheeler compressor."""

    def packed(words: Sequence[str]) -> int:
        return len(bz2.compress(" ".join(words).encode(), compresslevel=1))

    return 1 - (packed([*theirs, *ours]) - packed(theirs)) / packed(ours)

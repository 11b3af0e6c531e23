"""Synonyms and likeness of meaning, from WordNet's database files.

NLTK's reader cannot open them as Debian packs them, and takes seconds to load what is looked up here on demand.
"""

import os
from functools import cache, lru_cache
from pathlib import Path

from retold.errors import RetoldError

_PARTS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
# Senses come commonest first. The rare ones make nearly any two words alike.
LIKENESS_SENSES = 3
_REMEMBERED = 2**16

Sense = tuple[str, int]
"""A part of speech, and the place of a synset in its data file."""


def require_wordnet() -> Path:
    folder = Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")
    if not all((folder / f"{kind}.{part}").is_file() for kind in ("index", "data") for part in _PARTS.values()):
        raise RetoldError(
            "extra_missing",
            f"The ensemble needs WordNet 3.0, which is not in {folder}. Install it with: sudo apt-get install "
            "wordnet-base, or set WNSEARCHDIR to its dict folder.",
        )
    return folder


@lru_cache(_REMEMBERED)
def synsets(lemma: str) -> frozenset[Sense]:
    """Of any part of speech, since rewording often changes it. Two lemmas that share one are synonyms."""
    return frozenset(sense for part in _PARTS.values() for sense in _senses(lemma, part))


def likeness(lemma: str, tag: str, other: str, other_tag: str) -> float:
    """Wu and Palmer's similarity, from 0 to 1: how deep the nearest shared hypernym lies."""
    if lemma == other or not synsets(lemma).isdisjoint(synsets(other)):
        return 1
    if tag != other_tag or tag not in _PARTS:
        return 0
    ours, theirs = _ancestors(lemma, _PARTS[tag]), _ancestors(other, _PARTS[tag])
    shared = ours.keys() & theirs.keys()
    return max((2 * _depth(each) / (2 * _depth(each) + ours[each] + theirs[each]) for each in shared), default=0)


def _senses(lemma: str, part: str) -> list[Sense]:
    fields = _index(part).get(lemma, "").split()
    return [(part, int(offset)) for offset in fields[-int(fields[1]) :]] if fields else []


@lru_cache(_REMEMBERED)
def _ancestors(lemma: str, part: str) -> dict[Sense, int]:
    """The lemma's senses and all above them, each with the fewest steps that lead there."""
    steps: dict[Sense, int] = {}
    level, step = set(_senses(lemma, part)[:LIKENESS_SENSES]), 0
    while level:
        steps |= dict.fromkeys(level, step)
        level, step = {above for sense in level for above in _hypernyms(sense)} - steps.keys(), step + 1
    return steps


@cache
def _depth(sense: Sense) -> int:
    """A root's is 1. It goes level by level, as two of WordNet's verbs are each other's hypernym."""
    level, seen, depth = {sense}, set[Sense](), 1
    while level and all(map(_hypernyms, level)):
        seen |= level
        level, depth = {above for each in level for above in _hypernyms(each)} - seen, depth + 1
    return depth


@cache
def _hypernyms(sense: Sense) -> tuple[Sense, ...]:
    part, offset = sense
    data = _file(f"data.{part}")
    fields = data[offset : data.index(b"|", offset)].split()
    return tuple((part, int(fields[at + 1])) for at, field in enumerate(fields) if field in (b"@", b"@i"))


@cache
def _index(part: str) -> dict[str, str]:
    lines = (line.partition(" ") for line in _file(f"index.{part}").decode("latin-1").splitlines())
    return {lemma: rest for lemma, _, rest in lines if lemma}  # the licence's lines begin with a space


@cache
def _file(name: str) -> bytes:
    return (require_wordnet() / name).read_bytes()

"""Undoes the disguise of swapping letters for their twins in another script."""

from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import regex

# How many words a disguise reaches: further mends more short words, and risks an honest symbol or quotation.
REACH_WORDS = 12
# How many telling words on each side decide the script of the surroundings: more would drown a short quotation.
NEIGHBOURS = 2
# A word needs this many letters of its script to tell: with fewer, the symbols of a formula would pass for prose.
TELLING_LETTERS = 3

_SCRIPTS = {script: regex.compile(rf"\p{{{script}}}") for script in ("Latin", "Cyrillic", "Greek")}
# Each group has one shape. Where it has two letters of a script, the first is the usual one.
_SHAPES = (
    "aаαɑ cсϲ dԁ eе hһ iіιı jјϳ kκ lӏ oоο pрρ qԛ sѕ uυ vνѵ wԝ xхχ yуγү ëё èѐ ïїϊ óό "
    "AАΑ BВΒ CСϹ EЕΕ HНΗ IІΙӀ JЈ KКΚ MМΜ NΝ OОΟ PРΡ QԚ SЅ TТΤ WԜ XХΧ YУΥҮ ZΖ ËЁ ÏЇΪ"
)
_TWINS = {
    script: {
        ord(letter): twin[0]
        for shape in _SHAPES.split()
        if (twin := letters.search(shape))
        for letter in shape
        if not letters.match(letter)
    }
    for script, letters in _SCRIPTS.items()
}
_ALPHABET = r"\p{Latin}\p{Cyrillic}\p{Greek}"
_WORD = regex.compile(rf"[{_ALPHABET}][{_ALPHABET}\p{{M}}\p{{Cf}}]*")
# Science joins these to Latin letters in good faith: TNFα, hν, ρgh, IκB.
_SYMBOL = regex.compile("[αικρυνχγ]")
_SYMBOL_INSIDE_WORD = regex.compile(rf"[a-z]{{2}}{_SYMBOL.pattern}[a-z]|[a-z]{_SYMBOL.pattern}[a-z]{{2}}")
_SPACED = r"[\p{L}\p{M}--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]]"
# Other scripts need joiners and direction marks, and German breaks the ligatures of f with a non-joiner.
_INVISIBLE = regex.compile(
    rf"(?<=[{_ALPHABET}]\xad?)(?!(?<=f)\u200c[fhilt])[\p{{Cf}}--\xad]\p{{Cf}}*+(?=[{_ALPHABET}])"
    rf"|(?<={_SPACED})[\u200b\u2060-\u2064\ufeff]++(?={_SPACED})",
    regex.V1,
)
_FORMAT_CHARACTER = regex.compile(r"\p{Cf}")


class _Spelling(NamedTuple):
    scripts: frozenset[str]
    """The scripts that the word's letters are from."""
    readings: frozenset[str]
    """The scripts that the whole word could pass for."""
    disguised: bool
    telling: bool
    """Whether the word shows which script the text around it is in."""


def repair(text: str) -> str:
    """The text with its disguised words mended, at the same length. It is for matching, not for showing."""
    parts, done = [], 0
    for start, word in _mended_words(text):
        parts += [text[done:start], word]
        done = start + len(word)
    return "".join([*parts, text[done:]])


def count_disguises(text: str) -> int:
    """How many words hold look-alike letters, plus how many times a word is broken by invisible characters."""
    breaks = len(_INVISIBLE.findall(text)) if _FORMAT_CHARACTER.search(text) else 0
    return len(_mended_words(text)) + breaks


def _mended_words(text: str) -> list[tuple[int, str]]:
    if text.isascii() or sum(bool(letters.search(text)) for letters in _SCRIPTS.values()) < 2:
        return []
    vocabulary = set(_WORD.findall(text))
    if not any(_spelling(word).disguised for word in vocabulary if not word.isascii()):
        return []
    spellings = {word: _spelling(word) for word in vocabulary}
    found = [(word.start(), word[0]) for word in _WORD.finditer(text)]
    words = [spellings[word] for _, word in found]
    telling = [i for i, word in enumerate(words) if word.telling]

    def surroundings(index: int) -> str:
        votes = Counter(script for i in _nearest(telling, index, NEIGHBOURS) for script in words[i].readings)
        return next((script for script, count in votes.items() if count > votes.total() / 2), "")

    targets = {}
    for i, word in enumerate(words):
        if word.disguised:
            # Outside Greek prose, λx is a formula and not a Greek word with a Latin letter in it.
            choices = (surroundings(i), "Latin", "Cyrillic")
            if script := next((script for script in choices if script in word.readings & word.scripts), ""):
                targets[i] = script
    disguised = list(targets)
    for i, word in enumerate(words):
        if not word.disguised and (len(word.scripts) > 1 or word.readings != word.scripts):
            for j in _nearest(disguised, i, 1):
                alike = word.scripts <= words[j].scripts and targets[j] in word.readings
                if alike and abs(i - j) <= REACH_WORDS and targets[j] == surroundings(i):
                    targets[i] = targets[j]
    mended = ((*found[i], found[i][1].translate(_TWINS[script])) for i, script in sorted(targets.items()))
    return [(start, honest) for start, letters, honest in mended if honest != letters]


def _nearest(indexes: list[int], index: int, each_side: int) -> list[int]:
    at = bisect_left(indexes, index)
    return indexes[max(0, at - each_side) : at + each_side]


def _spelling(word: str) -> _Spelling:
    letters = [(letter, script) for letter in word if (script := _script(letter))]
    scripts = frozenset(script for _, script in letters)
    readings = frozenset(
        target
        for target, twins in _TWINS.items()
        if all(script == target or ord(letter) in twins for letter, script in letters)
    )
    mixed = {script for letter, script in letters if not _SYMBOL.match(letter)}
    disguised = bool(readings & scripts) and (len(mixed) > 1 or bool(_SYMBOL_INSIDE_WORD.search(word)))
    own = sum(script in readings for _, script in letters)
    return _Spelling(scripts, readings, disguised, telling=len(readings) == 1 and own >= TELLING_LETTERS)


@lru_cache(maxsize=4096)
def _script(letter: str) -> str | None:
    return next((script for script, letters in _SCRIPTS.items() if letters.match(letter)), None)

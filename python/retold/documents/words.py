"""What counts as a word, in any script."""

import regex

Span = tuple[int, int]
"""A stretch of a text in code points: its first, and the one after its last."""

_IDEOGRAPH = r"\p{Han}\p{Hiragana}\p{Katakana}"
_UNSPACED = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[\p{{L}}\p{{M}}\p{{N}}--[{_IDEOGRAPH}{_UNSPACED}]]"

# Scripts without spaces are counted by length. Invisible characters never split a word.
WORD = regex.compile(rf"{_LETTER}+(?:\p{{Cf}}+{_LETTER}+)*|[{_IDEOGRAPH}]|[{_UNSPACED}]{{1,5}}", regex.V1)


def find_words(text: str) -> list[Span]:
    return [word.span() for word in WORD.finditer(text)]

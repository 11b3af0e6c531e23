"""English sentences as lemmas and dependency trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from retold.documents.plain import plain
from retold.documents.words import Span
from retold.errors import RetoldError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

PIPELINE = "en_core_web_sm"
# Larger batches take more memory and are no faster.
BATCH_SENTENCES = 128


@dataclass(frozen=True)
class Sentence:
    """Each list has an item for each word. Punctuation is left out."""

    text: str
    spans: list[Span]
    lemmas: list[str]
    tags: list[str]
    """Universal parts of speech, such as NOUN."""
    relations: list[str]
    heads: list[int]
    """A root is its own head."""


Parsed = tuple[Sentence, Sentence]
BLANK = Sentence("", [], [], [], [], [])


def require_parser() -> None:
    if not find_spec("spacy"):
        raise RetoldError("extra_missing", 'The ensemble needs an extra. Install it with: pip install ".[ensemble]"')
    if not find_spec(PIPELINE):
        raise RetoldError(
            "extra_missing",
            f"The ensemble needs spaCy's English parser. Install it with: python -m spacy download {PIPELINE}",
        )


def parse_pairs(pairs: Sequence[tuple[str, str]]) -> list[Parsed]:
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    parsed = _parser().pipe((plain(text).strip() for text in texts), batch_size=BATCH_SENTENCES)
    sentences = dict(zip(texts, map(_sentence, parsed), strict=True))
    return [(sentences[first], sentences[second]) for first, second in pairs]


def _sentence(parsed: "Doc") -> Sentence:
    words = [token for token in parsed if any(map(str.isalnum, token.text))]
    places = {word.i: place for place, word in enumerate(words)}
    return Sentence(
        parsed.text,
        [(word.idx, word.idx + len(word)) for word in words],
        [word.lemma_.lower() for word in words],
        [word.pos_ for word in words],
        [word.dep_ for word in words],
        [places.get(word.head.i, place) for place, word in enumerate(words)],
    )


@cache
def _parser() -> "Language":
    require_parser()
    import spacy

    return spacy.load(PIPELINE, exclude=["ner", "senter"])

"""Names the language of a text."""

import chardet

# Enough to tell neighbouring languages apart; more only takes longer.
SAMPLE_CHARACTERS = 5000


def language_of(text: str) -> str | None:
    """An ISO 639-1 code."""
    language: str | None = chardet.detect(text[:SAMPLE_CHARACTERS].encode(), include_encodings=["utf-8"])["language"]
    return language

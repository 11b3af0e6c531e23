"""Names the language of a text."""

# Enough to tell neighbouring languages apart; more only takes longer.
SAMPLE_CHARACTERS = 5000
# Two texts in one language share more of their words than this. Short texts are easily given the wrong language.
FOREIGN_SHARE = 0.3


def language_of(text: str) -> str | None:
    """An ISO 639-1 code."""
    import chardet  # most checks never ask

    language: str | None = chardet.detect(text[:SAMPLE_CHARACTERS].encode(), include_encodings=["utf-8"])["language"]
    return language


def in_two_languages(text: str, other: str, shared: float) -> bool:
    """shared is the share of the text's words that the other has too."""
    return bool(shared < FOREIGN_SHARE) and language_of(text) != language_of(other)

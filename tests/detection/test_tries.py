"""How much work a check spends on candidates that come to nothing."""

import pytest

from retold.checking import recent_tokens
from retold.detection.entry import Entry
from retold.detection.passages import search
from retold.detection.passages.candidates import Candidate
from retold.documents.document import Document
from tests.detection.writing import AFTER, BEFORE


class Fruitless:
    tries = 0

    def verdict(self, *_):
        self.tries += 1
        return []


@pytest.mark.parametrize(("margin", "tries"), [(0.1, search.LEAST_TRIES), (0.3, 30)])
def test_a_long_document_spends_its_extra_tries_only_on_strong_candidates(margin, tries):
    entry, source = (Entry(name, Document(text="word " * 6000)) for name in "ab")
    regions = Fruitless()
    search._follow(entry, [Candidate(margin, source, at, at + 50, 0, 50) for at in range(0, 6000, 100)], {}, regions)
    assert regions.tries == tries


def test_a_batch_encodes_each_sentence_once_and_then_lets_go_of_them(checker, monkeypatch):
    monkeypatch.setattr(recent_tokens, "MOST_BYTES", 1)
    encoded = []
    tokens = recent_tokens.RecentTokens(lambda texts: encoded.extend(texts) or checker.encoder.tokens(texts))
    with tokens.with_room():
        tokens([BEFORE, AFTER, BEFORE])
        tokens([AFTER])
    assert encoded == [BEFORE, AFTER]
    tokens([AFTER])
    assert encoded == [BEFORE, AFTER, AFTER]

"""An excerpt of the default model's vocabulary must split any text just as the whole one does."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from retold.encoder import tokenizing
from retold.encoder.excerpts import has_excerpts, prepare_excerpts
from retold.encoder.exported import TOKENIZER
from retold.encoder.loading import ensure_exported
from retold.encoder.tokenizing import Tokenizing

WINDOW = 24
AWKWARD = ["", " ", "a<mask>b </s> <pad>", "＜s＞ ﬁne ①", "耶稣 ấn", "\0a\0", "\x85", "e\u0301\U000e0100", "x" * 500]


@pytest.fixture(scope="module")
def whole(checker):
    tokenizer = Tokenizer.from_file(str(ensure_exported(checker.name, checker.device) / TOKENIZER))
    tokenizer.no_padding()
    tokenizer.enable_truncation(WINDOW)
    return tokenizer


@pytest.fixture(scope="module")
def folder(whole, tmp_path_factory):
    """Without the whole tokenizer, so that only excerpts can pass."""
    folder = tmp_path_factory.mktemp("excerpts")
    prepare_excerpts(whole, folder)
    assert has_excerpts(folder)
    return folder


def split_by(whole, texts):
    return [[(each.ids, each.offsets) for each in (one, *one.overflowing)] for one in whole.encode_batch(texts)]


@settings(max_examples=60)
@given(st.lists(st.text(st.characters(codec="utf-8"), max_size=60) | st.sampled_from(AWKWARD), max_size=4))
def test_any_characters_are_split_alike(whole, folder, texts):
    assert Tokenizing(folder, WINDOW).windows(texts) == split_by(whole, texts)


@pytest.mark.parametrize("seed", range(5))
def test_words_of_every_language_are_split_alike(whole, folder, seed):
    chance = random.Random(seed)
    texts = [whole.decode(chance.sample(range(whole.get_vocab_size()), 40)) for _ in range(50)] + AWKWARD
    assert Tokenizing(folder, WINDOW).windows(texts) == split_by(whole, texts)


def test_a_long_job_goes_on_with_the_whole_vocabulary(whole, tmp_path, monkeypatch):
    monkeypatch.setattr(tokenizing, "EXCERPT_CHARACTERS", 30)
    prepare_excerpts(whole, tmp_path)
    splitter, texts = Tokenizing(tmp_path, WINDOW), ["Der Zug fährt später."]
    early = splitter.windows(texts)
    whole.save(str(tmp_path / TOKENIZER))
    (tmp_path / "pieces.npy").unlink()
    assert early == splitter.windows(texts) == split_by(whole, texts)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(splitter.windows, [texts * 200] * 8)) == [early * 200] * 8

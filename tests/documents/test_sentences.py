import textwrap
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from retold.documents.document import Document
from retold.documents.sentences import RUN_ON_WORDS
from tests.documents.builders import HEADING, PROSE, QUOTATION

quick = settings(derandomize=True, deadline=None, max_examples=200)
FRAGMENTS = [
    *"aZ9.!?,\"'()。河の \t\n\r\f\v\x1c\x85\xa0\u2028\u2029\u200b\u0301𐌲ไ",
    "Dr. ",
    "word " * 30,
    "\r\n",
    ". The",
]
odd_texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=40).map("".join)


def parts(text, spans):
    return [" ".join(text[start:end].split()) for start, end in spans]


def sentences(text):
    return parts(text, Document(text=text).sentences)


def test_headings_and_sentences_are_split_and_abbreviations_are_not():
    text = "Dams\nDr. Lee counted 3.5 dams a mile, e.g. near the mill. Was it 𐌲 enough? Yes."
    assert sentences(text) == [
        "Dams",
        "Dr. Lee counted 3.5 dams a mile, e.g. near the mill.",
        "Was it 𐌲 enough?",
        "Yes.",
    ]


def test_words_are_found_in_any_script():
    text = "Na\u200bïve cafe\u0301, 河川 नदी 42"
    assert parts(text, Document(text=text).words) == ["Na\u200bïve", "cafe\u0301", "河", "川", "नदी", "42"]


@quick
@given(odd_texts)
@example("One.\u200bTwo.\u0301three")
def test_every_word_lies_whole_in_one_sentence_and_one_piece(text):
    document = Document(text=text)
    for spans in (document.sentences, document.pieces):
        assert all(a[1] <= b[0] for a, b in pairwise(spans))
        assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
        assert [word for a, b in spans for word in document.words if a <= word[0] and word[1] <= b] == document.words


@quick
@given(odd_texts)
def test_no_piece_is_a_run_on(text):
    document = Document(text=text)
    assert all(sum(a <= start < b for start, _ in document.words) <= RUN_ON_WORDS for a, b in document.pieces)


@quick
@given(odd_texts.map(lambda text: text.replace("\r", "")))
def test_line_endings_change_nothing(text):
    assert sentences(text.replace("\n", "\r\n")) == sentences(text) == sentences(text.replace("\n", "\r"))


@quick
@given(st.integers(30, 200), st.sampled_from(["\n", "\r\n", " \n"]))
def test_wrapping_changes_nothing(width, ending):
    paragraphs = [HEADING, f"{PROSE} Dr. Lee of St. Albans said: “It works.” {QUOTATION}", PROSE]
    wrapped = (ending * 2).join(ending.join(textwrap.wrap(paragraph, width)) for paragraph in paragraphs)
    assert sentences(wrapped) == sentences("\n\n".join(paragraphs))


@pytest.mark.parametrize("unit", [" ", "\n", " \n", ".", "a", "a ", "A. ", "(", '"A. ', "\u200b", "河", "a\n"])
def test_long_odd_input_loses_no_word(unit):
    document = Document(text=f"Start {unit * (70_000 // len(unit))} end")
    assert sum(len(Document(text=document.text[a:b]).words) for a, b in document.pieces) == len(document.words)


def test_an_address_longer_than_the_lines_does_not_split_its_sentence():
    text = "It was written up by the River Committee of England at https://example.org/" + "dams/" * 20
    assert sentences(textwrap.fill(text, 30, break_long_words=False)) == [text]


@pytest.mark.parametrize("sentence", ["The café stands by the old dam.", "河狸改变了整个山谷。"])
def test_a_paragraph_of_any_length_is_split_alike(sentence, monkeypatch):
    monkeypatch.setattr("retold.documents.sentences.STRETCH_CHARACTERS", 1000)
    assert sentences(" ".join([sentence] * 500)) == [sentence] * 500

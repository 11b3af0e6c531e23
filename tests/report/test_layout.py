"""Marks, comparisons and drawings lose nothing, whatever the matches."""

from hypothesis import given, settings
from hypothesis import strategies as st

from retold.detection.finding import Link
from retold.detection.match import Match
from retold.report.comparison import compare
from retold.report.marking import Marking
from retold.report.overview import LARGEST_GROUP, Overview
from retold.report.paragraphs import LONGEST_PARAGRAPH, find_paragraphs
from retold.report.report import Report, Source
from retold.report.view import View
from tests.report import examples

quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)
texts = st.text("ab É字🌳.\n\r", min_size=1, max_size=60)


def spans(text):
    return st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)


def match(start, end, source_text="x", sentences=(), name="m", excluded=None):
    place = {"start": start, "end": end, "source_start": 0, "source_end": len(source_text)}
    judged = {"id": name, "excluded": excluded, "cited": False, "led_by": None, "words": end - start}
    return Match(**place, **judged, source="s", kind="copied", strength=1, sentences=sentences, source_text=source_text)


def paragraphs(text):
    return [text[start:end] for start, end in find_paragraphs(text)]


def shared(own, other):
    ((left, right),) = compare(own, match(0, len(own), other))
    return left[1::2], right[1::2]


@quick
@given(texts, st.data())
def test_every_character_is_shown_once_and_marked_by_a_match_that_holds_it(text, data):
    drawn = data.draw(st.lists(st.tuples(spans(text), st.sampled_from([None, "quoted", "dismissed"])), max_size=5))
    matches = [match(*span, name=str(number), excluded=excluded) for number, (span, excluded) in enumerate(drawn)]
    sources = [Source(source="s", role="source", share=0, overlap=0)]
    marking = Marking(Report(document="d", text=text, matches=matches, sources=sources))
    shown = [(c, piece.match) for pieces in marking.paragraphs() for piece in pieces for c in piece.text if c.strip()]
    places = [place for place, character in enumerate(text) if character.strip()]
    for place, (character, owner) in zip(places, shown, strict=True):
        holding = [m for m in matches if m.start <= place < m.end]
        assert character == text[place]
        assert owner in ([m for m in holding if not m.excluded] or holding or [None])


@quick
@given(texts, texts, st.data())
def test_a_comparison_leaves_out_no_letter_of_either_passage(own, other, data):
    drawn = data.draw(st.lists(st.tuples(spans(own), spans(other)), max_size=4))
    links = [Link(start=a, end=b, source_start=c, source_end=d) for (a, b), (c, d) in drawn]
    rows = compare(own, match(0, len(own), other, links))
    left, right = ([c for row in rows for part in row[side] for c in part if c.isalpha()] for side in (0, 1))
    assert left == [c for c in own if c.isalpha()]
    assert all(right.count(c) >= other.count(c) for c in other if c.isalpha())


def test_shared_words_are_found_through_case_and_look_alike_letters():
    assert shared("Big TRЕЕS give shade", "Old trees are tall") == (["TRЕЕS"], ["trees"])


def test_a_short_word_is_shared_only_beside_another():
    assert shared("the cat sat on a mat", "the dog lay on a rug") == (["on a"], ["on a"])


def test_two_sentences_made_from_one_share_its_row():
    links = [Link(start=start, end=start + 4, source_start=0, source_end=12) for start in (0, 5)]
    rows = compare("One. Two.", match(0, 9, "One and two.", links))
    assert [["".join(side) for side in row] for row in rows] == [["One. Two.", "One and two."]]


def test_wrapped_lines_are_joined_and_headings_and_lists_are_not():
    wrapped = "This line was wrapped by an editor long before it reached\r\nLondon, and then\r\nagain."
    assert paragraphs(f"Title\r\n{wrapped}\r\n- One\r\n- Two\r\n\r\nend") == ["Title", wrapped, "- One", "- Two", "end"]


def test_an_endless_paragraph_is_cut_between_sentences():
    text = "A few words here. " * 2000
    assert all(len(part) <= LONGEST_PARAGRAPH and part.endswith(".") for part in paragraphs(text))
    assert "".join(paragraphs(text)) == text.strip()


def test_classmates_are_drawn_together_and_an_outside_source_with_its_users():
    groups, undrawn = Overview(map(examples.Summary.of, examples.small_class()), View()).groups()
    assert [[member.document for member in group.members] for group in groups] == [
        ["ana.docx", "ben.docx", "cleo.odt"],
        ["urban-forests.pdf", "ana.docx"],
        ["stadtbaeume.html", "ana.docx"],
    ]
    assert (groups[0].ties[-1], undrawn) == ((1, 2, 0.62), 0)


def test_a_chain_of_weak_links_cannot_bury_a_strong_one():
    chain = [examples.summary(f"s{number}", **{f"s{number + 1}": 0.02}) for number in range(99)]
    groups, undrawn = Overview([*chain, examples.summary("s99", s50=0.9)], View()).groups()
    assert {"s50", "s99"} <= {member.document for member in groups[0].members}
    assert max(len(group.members) for group in groups) == LARGEST_GROUP
    assert undrawn + sum(len(group.ties) for group in groups) == 100

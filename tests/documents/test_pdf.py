import textwrap

from tests.documents.builders import HEADING, PROSE, QUOTATION, pdf, quotations, typeset


def test_wrapped_lines_are_joined_and_paragraphs_kept_apart(reader):
    page = typeset(HEADING, top=720, size=16) + typeset(PROSE) + typeset(QUOTATION, top=620)
    assert reader.read(pdf(page), ".pdf").text.split("\n\n") == [HEADING, PROSE, QUOTATION]


def test_a_line_end_hyphen_goes_unless_the_word_has_one(reader):
    lines = "A well-known dam stands where the river was once im-\n"
    lines += "possible to cross, and it is now quite as well-\nknown abroad."
    expected = lines.replace("im-\n", "im").replace("\n", "")
    assert reader.read(pdf(typeset(lines)), ".pdf").text == expected


def test_a_sentence_runs_on_past_headers_page_numbers_and_stamps(reader):
    lines = textwrap.wrap(PROSE, 55)
    stamp = "q 0 1 -1 0 30 300 cm " + typeset("Received on 3 May", top=0, left=0) + "Q "
    pages = [
        typeset("Miller, River Studies", top=800)
        + typeset("\n".join(lines[2 * index : 2 * index + 2]))
        + typeset(f"Page {index + 1} of 3", top=40)
        + stamp
        for index in range(3)
    ]
    assert reader.read(pdf(*pages), ".pdf").text == PROSE


def test_two_columns_are_read_one_after_the_other(reader):
    lines = textwrap.wrap(PROSE, 35)
    page = typeset("\n".join(lines[:5])) + typeset("\n".join(lines[5:]), left=320)
    assert reader.read(pdf(page), ".pdf").text == PROSE


def test_an_indented_block_is_a_quotation_only_if_it_is_led_into(reader):
    block = typeset(QUOTATION, top=610, left=108, width=55)
    assert quotations(reader.read(pdf(typeset(f"{PROSE} One said:") + block), ".pdf")) == [QUOTATION]
    assert quotations(reader.read(pdf(typeset(PROSE) + block), ".pdf")) == []


def test_a_quotation_ends_where_an_indented_paragraph_follows_without_a_gap(reader):
    first, rest = PROSE[:56], PROSE[57:]
    block = typeset(QUOTATION, top=634, left=108, width=47)
    after = typeset(first, top=607.6, left=108) + typeset(rest, top=594.4, width=62)
    assert quotations(reader.read(pdf(typeset(f"{PROSE} One said:") + block + after), ".pdf")) == [QUOTATION]

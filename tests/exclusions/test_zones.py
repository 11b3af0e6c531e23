import gc
import textwrap
import weakref
from dataclasses import astuple
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retold.documents.document import Document
from retold.documents.zones import find_zones
from tests.exclusions.texts import BEES, ESSAY, LINE, MORE, OWN, REFERENCES, SALT, TABLE, THANKS


def zone(name, text, **fields):
    return [text[start:end].strip() for start, end in getattr(find_zones(Document(text=text, **fields)), name)]


def test_plain_prose_has_no_zones():
    assert not any(astuple(find_zones(Document(text=f"{OWN}\n\n{ESSAY}\n\n{MORE}"))))


@pytest.mark.parametrize(
    "marks",
    ['"{}"', "“{}”", "„{}“", "„{}”", "”{}”", "«{}»", "« {} »", "»{}«", "‘{}’", "'{}'", "‚{}‘", "``{}''", '“{}"'],
)
def test_the_marks_of_each_language_make_a_quotation(marks):
    first, second = marks.format(LINE), marks.format("a second one")
    assert zone("quoted", f"{OWN} She writes: {first} Then comes {second} too. {MORE}") == [first, second]


@pytest.mark.parametrize(
    "quotation", ["“蜜蜂从不比较两个地方。”", "「蜂は比べない」", '"蜜蜂从不比较"', "『蜂は比べない』"]
)
def test_quotations_are_found_in_text_without_spaces(quotation):
    assert zone("quoted", f"他说{quotation}我不同意。") == [quotation]


def test_apostrophes_and_inches_are_not_quotation_marks():
    assert zone("marked", "In the '90s it wasn't the boys' fault; 'tis l'été, and the girls' 12\" and 7\" discs.") == []


def test_apostrophes_do_not_end_a_quotation():
    quotation = "'the workers' dance isn't a vote'"
    assert zone("quoted", f"She says {quotation}, and the drones' part is small.") == [quotation]


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_mark_left_open_does_not_swallow_what_follows(gap):
    assert zone("marked", f'He began, "well. {BEES}{gap}She said "no more" and left.') == ['"no more"']


def test_a_quotation_may_run_over_paragraphs():
    quotation = f"“{BEES}\n\n“{LINE}”"
    assert zone("quoted", f"{OWN} She writes: {quotation} {MORE}") == [quotation]


@pytest.mark.parametrize("margin", ["> ", "    ", "\t"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_block_is_a_quotation(margin, newline):
    block = textwrap.indent(textwrap.fill(BEES), margin)
    text = f"{OWN} She writes:\n\n{block}\n\n{MORE}".replace("\n", newline)
    assert zone("quoted", text) == [block.strip().replace("\n", newline)]


def test_a_block_that_the_file_sets_off_is_a_quotation():
    start = len(OWN) + 2
    assert zone("quoted", f"{OWN}\n\n{LINE}\n\n{MORE}", block_quotes=[(start, start + len(LINE))]) == [LINE]


def test_first_line_indents_margins_and_lists_are_not_quotations():
    assert zone("marked", f"{OWN} They are:\n\n    * {LINE}\n    * {LINE}\n\n{MORE}") == []
    assert zone("marked", f"\t{OWN}\n\n\t{BEES}\n\n\t{MORE}") == []
    assert zone("marked", textwrap.indent(textwrap.fill(OWN) + "\n\n" + textwrap.fill(BEES), "    ")) == []


@pytest.mark.parametrize(
    "references",
    [
        f"References\n{REFERENCES}",
        REFERENCES,
        "References\n" + "\n".join(textwrap.fill(line, 45) for line in REFERENCES.splitlines()),
        "References " + REFERENCES.replace("\n", " "),
        "## Works Cited\n\nHalloran, Tess. How Swarms Make Up Their Minds. Harbour Press, 2011.",
        "7. REFERENCES\n[1] T. Halloran, “How swarms decide,” Insect Soc., vol. 12, pp. 201–219, 2011.",
        "References\n1. Halloran T, Voss AB. How swarms decide. Insect Soc. 2011;12(3):201-19.",
        "References\nTess Halloran and Anna Voss. 2011. How swarms decide. In Proceedings of Hives, pages 1–9.",
        "Bibliography\nWorld Honey Council. (2020). The state of the hive. https://example.org/hive",
        "Sources\nThe Taxed Mineral, Harbour Press, 2016",
        "Sources:\n- An article about bees, https://example.org/bees",
        "Literaturverzeichnis\nMüller, Hans (2014): Wie Schwärme entscheiden. Berlin: Hafen.",
        "Références bibliographiques\nDUPONT, J. Le choix de l'essaim. Paris : Port, 2014.",
        "Bibliografía\nGarcía López, M. (2014). Cómo decide el enjambre. Madrid: Puerto.",
        "Список литературы\n1. Иванов И.И. Как решает рой. М.: Гавань, 2014. 210 с.",
        "参考文献\n[1] 张三. 蜂群如何决策[J]. 昆虫学报, 2014, 12(3): 1-9.",
    ],
)
def test_a_bibliography_is_found_in_each_style(references):
    assert zone("bibliography", f"{OWN}\n\n{references}\n\n{MORE}") == [references]


@pytest.mark.parametrize("after", [f"\nAppendix A\n{LINE}", f"\n{BEES}", f"\n\n{LINE}"])
def test_a_bibliography_ends_where_its_entries_do(after):
    assert zone("bibliography", f"{OWN}\n\nReferences\n{REFERENCES}{after}") == [f"References\n{REFERENCES}"]


def test_prose_full_of_names_and_years_is_no_bibliography():
    prose = (
        "However, Napoleon lost the war in 1812. He went home.\nMeanwhile, Britain prospered until 1830.\n"
        "This was shown by Voss (2019). Others disagree (Mbeki, 2016).\n1. In 1848 there were risings everywhere."
    )
    assert zone("bibliography", f"References\n\n{prose}") == []


@pytest.mark.parametrize(
    "stock",
    [
        THANKS,
        textwrap.fill(THANKS, 60),
        "Acknowledgements\n\nThanks go to my aunt for the hives. Her patience was endless. I am grateful to Bo too.",
        "This article is distributed under the Creative Commons Attribution 4.0 License.",
        "The authors declare no competing interests.",
        "I hereby declare that this essay is my own work. I understand the rules on plagiarism.",
        "Hiermit versichere ich, dass ich die Arbeit selbstständig verfasst habe.",
        "Nous remercions les apiculteurs de la région.",
        "Department of Zoology, University of Aldermoor, 4 Mill Road, Aldermoor",
    ],
)
def test_boilerplate_is_found_without_the_prose_around_it(stock):
    assert zone("boilerplate", f"{BEES}\n\n{stock}\n\n{SALT}") == [stock]


def test_prose_about_thanks_money_and_universities_is_not_boilerplate():
    text = "Thanks to a grant, the University of Aldermoor was able to reopen. The theory is supported by new data."
    assert zone("boilerplate", text) == []


@pytest.mark.parametrize("figures", [TABLE, TABLE.replace(" ", " | "), "p(x, y) = a + b * x^2 - c / (y + 1) = 0"])
def test_tables_and_formulae_are_found_inside_running_text(figures):
    [found] = zone("not_prose", f"{BEES} {figures} {SALT}")
    assert found in figures
    assert len(found) > 0.7 * len(figures)


def test_a_sentence_with_figures_or_citations_is_prose():
    text = (
        "Yields rose from 12.5% in 2001 to 14.1% in 2002 and 19.0% in 2010, or 3,400 kg on 12 farms "
        "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]."
    )
    assert zone("not_prose", text) == []


@pytest.mark.parametrize(
    "citation",
    [
        " (Voss, 2019)",
        " (see Mbeki & Sato 2016, p. 4; Voss et al., 2019b)",
        ", says Voss (2019)",
        ", say Voss et al. (2019: 4)",
        " (Voss 33)",
        " [3, 5–7]",
        "[^2]",
        ".¹²",
        ".4 ",
        ", according to Voss",
        "（张三，2014）",
    ],
)
def test_citations_are_found_in_each_style(citation):
    assert len(zone("citations", f"Ice keeps old air{citation}")) == 1


def test_dates_units_and_figures_are_not_citations():
    assert zone("citations", "He (born in 1950) left (May 2020) with 3.5 m² of it (Figure 2) in a box (1999).") == []


def test_zones_are_found_once_and_keep_no_document_alive():
    document = Document(text="A text that no other test has.")
    assert find_zones(document) is find_zones(document)
    alive = weakref.ref(document)
    del document
    gc.collect()
    assert alive() is None


FRAGMENTS = [*"\"'“”«»„()[]>\n\t .:=1中", "\n\n", "\r\n", "''", "    ", "References", "Appendix", "Voss, A. ", "2019"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*FRAGMENTS, LINE, THANKS, TABLE, REFERENCES]), max_size=30).map("".join))
def test_zones_are_in_order_apart_and_inside_any_text(text):
    for spans in astuple(find_zones(Document(text=text))):
        edges = [0, *chain.from_iterable(spans), len(text)]
        assert edges == sorted(edges)
        assert all(start < end for start, end in spans)

import random

import numpy as np
import pytest

import retold
from retold import Settings
from retold.detection.windows import search_rows
from retold.documents.reader import read_text
from tests.detection import writing
from tests.detection.writing import LIGHTHOUSE, SOURCE, essay
from tests.exclusions.texts import REFERENCES


def found(report):
    return [(match.kind, report.text[match.start : match.end], match.source_text) for match in report.matches]


@pytest.mark.parametrize(
    ("passage", "kind"),
    [
        (LIGHTHOUSE, "copied"),
        (LIGHTHOUSE.replace("e", "е").replace("o", "о").replace("lеns", "lе\u200bns"), "copied"),
        (LIGHTHOUSE.upper(), "copied"),
        (writing.REWORDED, "reworded"),
        (writing.REORDERED, "reworded"),
        (writing.GERMAN, "translated"),
    ],
    ids=["copied", "disguised", "capitals", "reworded", "reordered", "german"],
)
def test_a_taken_passage_is_found_with_its_kind_and_its_edges(passage, kind):
    assert found(retold.compare(essay(passage), SOURCE)) == [(kind, passage, LIGHTHOUSE)]


@pytest.mark.parametrize("passage", [writing.SAME_TOPIC, writing.SAME_TOPIC_IN_GERMAN], ids=["english", "german"])
def test_honest_writing_on_the_same_topic_is_clean_even_when_keen(passage):
    assert retold.compare(essay(passage), SOURCE, Settings(sensitivity="keen")).matches == []


def test_a_translation_into_a_script_without_spaces_is_found():
    ((kind, passage, source),) = found(retold.compare(essay(writing.CHINESE), SOURCE))
    assert (kind, passage in writing.CHINESE, source in LIGHTHOUSE) == ("translated", True, True)
    assert len(passage) > 2 / 3 * len(writing.CHINESE)


def test_the_writers_own_sentences_between_two_copies_are_not_flagged():
    opening, _, rest = LIGHTHOUSE.partition(" Supplies")
    report = retold.compare(f"{opening} {writing.BEFORE} {writing.AFTER} Supplies{rest}", SOURCE)
    assert found(report) == [("copied", part, part) for part in (opening, f"Supplies{rest}")]


def test_copied_words_inside_a_sentence_have_exact_edges():
    taken = "every four hours to wind the clockwork that turned the lens. Between these visits he trimmed the wicks"
    report = retold.compare(essay(f"Our guide swore that somebody got up {taken} while singing hymns."), SOURCE)
    assert found(report) == [("copied", taken, taken)]


def test_each_reworded_sentence_is_aligned_with_the_one_it_follows():
    report = retold.compare(essay(writing.REWORDED), SOURCE)
    pairs = [
        (report.text[link.start : link.end].split()[0], SOURCE[link.source_start : link.source_end].split()[0])
        for link in report.matches[0].sentences
    ]
    assert pairs == [("Six", "The"), ("In", "Between"), ("A", "Supplies"), ("At", "When")]


def test_a_retelling_longer_than_a_region_is_one_match(samples):
    source = (samples / "sources" / "the-quiet-high-street.txt").read_text(encoding="utf-8")
    # Every sixth word goes, which leaves no shared run for the exact matcher.
    text = " ".join(word for number, word in enumerate(source.split()) if number % 6 or word[-1] == ".")
    report = retold.compare(text, source)
    assert [match.kind for match in report.matches] == ["reworded"]
    assert report.score > 0.9


@pytest.mark.parametrize("text", ["...", "Yes.", "12 34 56", "\u200b!", "the " * 300, "a" * 3000, "😀 🎉 x"])
def test_odd_texts_are_checked_without_a_false_flag(text):
    assert retold.compare(text, SOURCE).score == retold.compare(SOURCE, text).score == 0
    assert 0 <= retold.compare(text, text).score <= 1


def test_reports_do_not_depend_on_the_order_or_the_names_of_the_files(tmp_path):
    texts = [SOURCE, *map(essay, [writing.REWORDED, writing.SAME_TOPIC]), writing.GERMAN]

    def check(seed):
        order = random.Random(seed).sample(range(len(texts)), len(texts))
        names = {f"{place}.txt": number for place, number in enumerate(order)}
        (folder := tmp_path / str(seed)).mkdir()
        for name, number in names.items():
            (folder / name).write_text(texts[number], encoding="utf-8")
        return {
            names[report.document]: (
                report.score,
                sorted((m.start, m.end, names[m.source], m.kind, m.strength, m.excluded) for m in report.matches),
            )
            for report in retold.check(folder, cache=False)
        }

    first = check(0)
    assert first[3][0] > 0.9
    assert check(1) == check(5) == first


def test_a_passage_in_two_sources_counts_once_under_the_closer_one(tmp_path):
    for name, text in {"essay": essay(LIGHTHOUSE), "book": SOURCE, "blog": writing.REWORDED}.items():
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    (report,) = retold.check(tmp_path / "essay.txt", against=tmp_path)
    matches = {match.source: match for match in report.matches}
    assert (matches["book.txt"].led_by, matches["blog.txt"].led_by) == (None, matches["book.txt"].id)
    assert report.score == len(LIGHTHOUSE.split()) / report.words


def test_references_are_not_encoded_but_their_copies_are_still_found(checker):
    text = f"{SOURCE}\n\nReferences\n\n{REFERENCES}"
    document = read_text(text)
    vectors = checker.encode(document, "passages")
    encoded = [text[start:end] for start, end in vectors.spans[vectors.rows.any(axis=1)]]
    assert " ".join(encoded) == SOURCE
    assert np.allclose(np.linalg.norm(search_rows(document, vectors), axis=1), 1)
    report = retold.compare(f"{writing.SAME_TOPIC}\n\nReferences\n\n{REFERENCES}", text)
    assert [(match.kind, match.excluded) for match in report.matches] == [("copied", "bibliography")]

"""Labelled pairs, as people save them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retold.errors import RetoldError
from retold.evaluation.corpus import Pair, split
from retold.evaluation.reading import read_pairs

ROWS = [["1", '"Stop," she said; it rained.', "Café owners closed early."], ["0", "One line", "Another, longer line"]]
WANTED = [Pair(first, second, label == "1") for label, first, second in ROWS]


def sheet(rows, delimiter=",", header=("label", "text1", "text2")):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *rows])
    return text.getvalue()


def read(folder, content, **options):
    (folder / "pairs.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_pairs(folder / "pairs.csv", **options)


@pytest.mark.parametrize(
    "content",
    [
        sheet(ROWS).encode("utf-8-sig"),
        sheet(ROWS, ";").encode("cp1252"),
        sheet(ROWS, "\t").encode("utf-16"),
        sheet(ROWS).replace("\r\n", "\r").replace("é", "e\u0301"),
        "sep=;\r\nCases of 2026;;\r\n;;\r\n" + sheet(ROWS, ";") + ";;\r\n",
        sheet(
            [[a, "x", b, "TRUE" if n == "1" else "0,00E+00"] for n, a, b in ROWS],
            ",",
            ["Text 1", "By", "Text_2", "LABEL"],
        ),
        "Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n" + "".join(f"{n}\t7\t8\t{a}\t{b}\n" for n, a, b in ROWS),
    ],
    ids=["mark", "semicolons", "unicode text", "mac", "title rows", "other columns", "msrp"],
)
def test_every_way_of_saving_gives_the_same_pairs(tmp_path, content):
    assert read(tmp_path, content) == WANTED


def test_a_bare_quotation_mark_in_a_tsv_never_swallows_the_next_row(tmp_path):
    pairs = read(tmp_path, 'label\ttext1\ttext2\n1\t"It began\tIt started\n0\tIt ended"\tIt stopped\n')
    assert pairs == [Pair('"It began', "It started", True), Pair('It ended"', "It stopped", False)]


@given(
    st.lists(st.tuples(*[st.text('ab ,;"\n|é', max_size=8).map(lambda text: f"x{text}x")] * 2), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_a_spreadsheet(tmp_path_factory, texts, delimiter):
    pairs = read(tmp_path_factory.getbasetemp(), sheet([["1", *each] for each in texts], delimiter))
    assert [(pair.first, pair.second) for pair in pairs] == texts


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "header that names the columns"),
        ("1,a,b\n", "header that names the columns"),
        ("label,text1,text2\n", "no rows"),
        ("label,text1,text2\n1,a,b\n0.5,a,b\n", "line 3: The label is '0.5'"),
        ("label,text1,text2\n1,a,b,c\n", "line 2: It has more cells"),
        ("label,text1,text2\n1,a\n", "line 2: The cell for text2 is empty"),
        ('label,text1,text2\n1,"a,b\n0,c,d\n', "line 2: A quotation mark"),
        ("label,text1,text2,part\n1,a,b,later\n", "Write train or test"),
        ("label,text1,text2,Label\n1,a,b,0\n", "Two columns stand for label"),
        ("label,file1,file2\n1,gone.txt,gone.txt\n", "line 2: gone.txt cannot be opened"),
        ("File,Task,Category\npairs.csv,a,cut\n", "has no source"),
    ],
)
def test_a_bad_table_is_refused_with_its_line_and_cause(tmp_path, content, cause):
    with pytest.raises(RetoldError, match=cause):
        read(tmp_path, content)


def test_a_table_of_files_reads_any_format_from_its_own_folder(tmp_path, samples):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "essay.docx").write_bytes((samples / "class" / "ben-carter.docx").read_bytes())
    (tmp_path / "book.txt").write_bytes("The café closed early, as it did on every Sunday.".encode("cp1252"))
    (pair,) = read(tmp_path, "file1,file2,label\nwork\\essay.docx,book.txt,yes\n")
    assert len(pair.first.split()) > 100
    assert (pair.second, pair.label) == ("The café closed early, as it did on every Sunday.", True)


def test_the_pan_pairs_come_from_three_files_of_equal_length(tmp_path):
    for name, column in zip(["p.labels", "p_s1.txt", "p_s2.txt"], zip(*ROWS, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(column) + "\n", encoding="utf-8")
    assert read_pairs(tmp_path / "p.labels") == WANTED
    (tmp_path / "p.labels").write_text("1\n")
    with pytest.raises(RetoldError, match="labels has 1"):
        read_pairs(tmp_path / "p.labels")


@pytest.fixture
def answers(tmp_path):
    rows = [[f"{task}-{kind}.txt", task, kind] for task in "abc" for kind in ("orig", "heavy", "non")]
    for name, *_ in rows:
        (tmp_path / name).write_text(name.removesuffix(".txt"))
    return sheet(rows, header=["File", "Task", "Category"])


def test_a_list_of_answers_pairs_each_with_its_own_source(tmp_path, answers):
    found = {(pair.first, pair.second, pair.label) for pair in read(tmp_path, answers)}
    assert found == {(f"{task}-{kind}", f"{task}-orig", kind == "heavy") for task in "abc" for kind in ("heavy", "non")}


def test_many_groups_share_rounds_and_stay_whole():
    pairs = [Pair("a", "b", bool(number % 2), groups=frozenset([str(number // 2)])) for number in range(100)]
    rounds = split(pairs).rounds
    assert len(rounds) == 10
    assert all((training != test).all() and (test[::2] == test[1::2]).all() for training, test in rounds)


def test_no_file_of_a_held_out_question_trains_and_each_pair_is_tested_once(tmp_path, answers):
    pairs = read(tmp_path, answers, pairing="topic")
    rounds = split(pairs).rounds
    assert (len(pairs), sum(pair.label for pair in pairs)) == (36, 9)
    assert sum(test for _, test in rounds).tolist() == [1] * 36
    for task, (training, test) in zip("abc", rounds, strict=True):
        for pair, trains, tests in zip(pairs, training, test, strict=True):
            assert trains == (task not in (pair.first[0], pair.second[0]))
            assert not (trains and tests)

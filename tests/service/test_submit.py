import json
from datetime import UTC, datetime

import pytest

import retold as library
from retold.cli.authors_table import Row, read_table
from retold.cli.sending import describe, pack
from retold.client import Client
from retold.errors import RetoldError
from retold.settings import Settings
from tests.service.essays import BEES, BEES_REWORDED, BREAD, CANALS, CHESS, COMETS
from tests.service.running import PATIENCE, retold, stored

CLASS = {
    "zebedee.txt": f"{BEES} {CHESS}",
    "yolanda.txt": f"{BREAD} {BEES} {BEES_REWORDED}",
    "xerxes.txt": CANALS,
    "wilhelmina.txt": f"{COMETS} {CANALS}",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "essays").mkdir()
    for name, text in CLASS.items():
        (tmp_path / "essays" / name).write_text(text)
    return tmp_path / "essays"


def test_a_class_sent_one_by_one_in_any_order_gets_the_command_lines_scores(service, folder):
    expected = {report.document: report.score for report in library.check([folder])}
    assert all(expected.values())
    for order in (list(CLASS), list(reversed(CLASS))):
        client = service.client()
        client.put_collection("class")
        for name in order:
            client.put_document(f"d{list(CLASS).index(name)}", "class", CLASS[name])
            client.wait("class", PATIENCE)
        assert {name: client.document(f"d{n}").score for n, name in enumerate(CLASS)} == pytest.approx(expected)


def test_submit_resumes_keeps_settings_and_sends_no_names(service, folder, tmp_path):
    key = service.key("importer")

    def submit(*arguments):
        return retold("submit", *arguments, "--collection", "2024", RETOLD_URL=service.url, RETOLD_KEY=key)

    table = tmp_path / "table.csv"
    table.write_text(
        "file,authors,handed_in\n" + "".join(f"{name},u{n},2024-05-0{n + 1}\n" for n, name in enumerate(CLASS))
    )
    assert submit(folder / "xerxes.txt", "--no-wait", "--set", "high_from=0.9").returncode == 0
    result = submit(folder, "--table", table, "--bulk", "--format", "json")
    assert result.returncode == 0, result.stderr
    reports = {report["document"]: report for report in json.loads(result.stdout)["reports"]}
    assert reports.keys() == CLASS.keys()
    assert [source["source"] for source in reports["xerxes.txt"]["sources"]] == ["wilhelmina.txt"]
    assert b"xerxes" not in stored(service.database)

    with Client(service.url, key) as client:
        assert client.collection("2024").settings == Settings(high_from=0.9)
        assert [document.text for document in client.author("u2").documents] == [CANALS]
        feed = list(client.changes())
        assert len(feed) == len(CLASS)
        (folder / "zebedee.txt").write_text(COMETS)
        result = submit(folder)
        assert result.returncode == 1
        assert "--replace" in result.stdout
        assert list(client.changes()) == feed


@pytest.mark.parametrize(
    ("encoding", "mark", "end"), [("utf-8", ",", "\n"), ("utf-8-sig", ";", "\r\n"), ("utf-16", "\t", "\r\n")]
)
def test_a_table_is_read_as_spreadsheets_save_it(tmp_path, encoding, mark, end):
    lines = [["File", "Authors", "handed_in"], ["group\\müller.txt", '"u1; u2"', "2024-05-01T12:00Z"], ["", "", ""]]
    (tmp_path / "t.csv").write_bytes("".join(mark.join(line) + end for line in lines).encode(encoding))
    assert read_table(tmp_path / "t.csv") == {
        "group/müller.txt": Row(("u1", "u2"), datetime(2024, 5, 1, 12, tzinfo=UTC))
    }


@pytest.mark.parametrize(
    ("table", "says"),
    [
        ("name,author\n", "line 1: The columns are"),
        ("file,authors\nxerxes.txt,Ann Archer\n", "line 2: Authors and works are ids, not names"),
        ("file,authors\nxerxes.txt,u1,u2\n", "more cells"),
        ("file,handed_in\nxerxes.txt,05/01/24\n", "2024-05-31"),
        ("file\nxerxes.txt\nxerxes.txt\n", "has a row already"),
        ("file\n", "no row for xerxes.txt"),
        ("file\nxerxes.txt\nlost.txt\n", "lost.txt"),
    ],
)
def test_a_bad_table_is_refused_before_anything_is_sent(folder, tmp_path, table, says):
    (tmp_path / "t.csv").write_text(table)
    with pytest.raises(RetoldError, match=says):
        describe(pack({"submission": [folder / "xerxes.txt"]}, "c", False), read_table(tmp_path / "t.csv"))


def test_a_file_keeps_its_id_when_its_folder_moves_or_grows(tmp_path):
    def ids(root):
        return {parcel.path: (parcel.id, parcel.row.work) for parcel in pack({"submission": [root]}, "c", True)}

    def write(path):
        path.parent.mkdir(parents=True)
        path.write_text(BEES)

    write(tmp_path / "here" / "ann" / "essay.txt")
    before = ids(tmp_path / "here")
    write(tmp_path / "here" / "bo" / "essay.txt")
    after = ids((tmp_path / "here").rename(tmp_path / "there"))
    assert after["ann/essay.txt"] == before["ann/essay.txt"] != after["bo/essay.txt"]

from datetime import UTC, datetime, timedelta

import pypdfium2
import pytest

from retold.client import ServiceError
from retold.detection.match import Dismissal
from retold.report.view import View
from retold.settings import Settings
from tests.service.essays import BEES, BREAD, CANALS, CHESS, COMETS
from tests.service.running import PATIENCE, eventually, stored


def readable(data, format):
    if format != "pdf":
        return data.decode()
    with pypdfium2.PdfDocument(data) as pdf:
        return " ".join(page.get_textpage().get_text_range() for page in pdf)


def with_mark(mark):
    """BEES, with a word that no other test uses inside the passage that matches."""
    return BEES.replace("flight", mark)


def test_a_tenant_learns_nothing_of_another(service, client):
    other = service.client()
    client.put_document("essay", "class", BEES, authors=["ann"])
    client.wait("class", PATIENCE)
    for call in (other.document, other.report, other.render, other.check, other.file):
        with pytest.raises(ServiceError) as theirs:
            call("essay")
        with pytest.raises(ServiceError) as nobodys:
            call("nothing")
        assert (theirs.value.status, theirs.value.args) == (404, nobodys.value.args)
    with pytest.raises(ServiceError, match="no such collection"):
        other.render_overview("class")
    assert (list(other.changes()), other.author("ann").documents, other.info().documents.done) == ([], [], 0)

    other.put_collection("class")
    other.put_document("essay", "class", BEES)
    other.wait("class", PATIENCE)
    assert other.report("essay").matches == []
    assert next(other.changes()).sequence < 10
    other.delete_author("ann")
    other.delete_document("essay")
    other.delete_collection("class")
    assert client.report("essay").text == BEES


def test_tenants_share_only_if_both_chose_to_and_no_id_crosses(service, client):
    other = service.client()
    other.put_collection("their-journal")
    other.put_document("their-paper", "their-journal", COMETS, authors=["7"], work="1")
    client.share(True)
    client.put_document("essay", "class", COMETS, authors=["7"], work="1")
    other.wait("their-journal", PATIENCE)
    client.wait("class", PATIENCE)
    assert client.document("essay").score == other.document("their-paper").score == 0

    other.share(True)
    eventually(lambda: client.document("essay").level == other.document("their-paper").level == "high")
    report = client.report("essay")
    assert report.sources[0].source.startswith("shared~")
    assert "their-" not in report.model_dump_json() + client.render("essay").decode()
    assert client.dismiss("essay", [Dismissal(source=report.sources[0].source)], by="t").score == 0

    other.share(False)
    assert client.report("essay").matches == other.report("their-paper").matches == []
    client.share(False)


def test_an_author_gets_nobody_elses_words_or_labels_in_any_format(client):
    client.put_document("mine", "class", BEES, authors=["ann"])
    client.put_document("zz-theirs", "class", with_mark("quokka"), authors=["bo"])
    client.wait("class", PATIENCE)
    labels = {"mine": "Ann Archer", "zz-theirs": "Bo Baker"}
    for format in ("html", "csv", "pdf"):
        staff = readable(client.render("mine", format, View(labels=labels)), format)
        author = readable(client.render("mine", format, View(audience="author", labels=labels)), format)
        assert "quokka" in staff
        assert "Bo Baker" in staff
        assert "Ann Archer" in author
        assert not any(theirs in author for theirs in ("quokka", "Baker", "zz-theirs"))
    for answer in (client.report("mine", "author"), client.author("ann")):
        assert not any(theirs in answer.model_dump_json() for theirs in ("quokka", "zz-theirs"))
    with pytest.raises(ServiceError, match="only staff"):
        client.render_overview("class", "html", View(audience="author"))


def test_an_authors_data_is_exported_whole(client):
    client.put_document("file", "class", CANALS.encode("utf-16"), suffix=".txt", authors=["ann", "bo"])
    client.put_document("other", "class", CANALS, authors=["cy"])
    client.wait("class", PATIENCE)
    client.dismiss("other", [Dismissal(source="file")], by="ann")
    data = client.author("ann")
    assert [(document.id, document.text, document.report.level) for document in data.documents] == [
        ("file", CANALS, "high")
    ]
    assert [made.document for made in data.dismissals] == ["other"]
    assert client.file("file") == CANALS.encode("utf-16")


@pytest.mark.parametrize("way", ["document", "collection", "author", "replacement", "retention"])
def test_erasure_leaves_no_phrase_in_the_store_or_in_another_report(service, client, way):
    mark = f"wombat{way}"
    client.put_collection("old")
    long_ago = datetime.now(UTC) - timedelta(days=40)
    client.put_document("gone", "old", with_mark(mark).encode(), suffix=".txt", authors=["ann"], handed_in=long_ago)
    client.wait("old", PATIENCE)
    client.put_document("stays", "class", BEES)
    client.wait("class", PATIENCE)
    assert mark in client.report("stays").model_dump_json()
    assert mark.encode() in stored(service.database)

    {
        "document": lambda: client.delete_document("gone"),
        "collection": lambda: client.delete_collection("old"),
        "author": lambda: client.delete_author("ann"),
        "replacement": lambda: client.put_document("gone", "old", CHESS),
        "retention": lambda: client.put_collection("old", Settings(keep_days=30)),
    }[way]()

    eventually(lambda: mark.encode() not in stored(service.database))
    assert client.report("stays").matches == []
    client.wait("class", PATIENCE)
    feed = {change.id: change.document for change in client.changes()}
    assert feed["stays"].score == 0
    assert (feed["gone"] is None) == (way != "replacement")
    assert mark not in service.log


def test_a_template_outlives_its_date_while_submissions_need_it(client):
    client.put_collection("class", Settings(keep_days=30))
    long_ago = datetime.now(UTC) - timedelta(days=40)
    client.put_document("essay", "class", BREAD)
    client.put_document("prompt", "class", CHESS, role="template", handed_in=long_ago)
    client.put_document("old", "class", CANALS, handed_in=long_ago)
    eventually(lambda: any(change.document is None for change in client.changes()))
    assert {change.id for change in client.changes() if change.document} == {"essay", "prompt"}
    client.delete_document("essay")
    eventually(lambda: all(change.document is None for change in client.changes()))


def test_erasing_a_teacher_keeps_their_dismissals_without_their_id(client):
    client.put_document("a", "class", BEES)
    client.put_document("b", "class", BEES)
    client.wait("class", PATIENCE)
    client.dismiss("a", [Dismissal(source="b")], by="teacher-9")
    client.delete_author("teacher-9")
    report = client.report("a")
    assert report.score == 0
    assert "teacher-9" not in report.model_dump_json()

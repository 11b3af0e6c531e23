from datetime import UTC, datetime

import pytest

from retold.client import ServiceError
from retold.detection.match import Dismissal
from retold.report.view import View
from retold.settings import Settings
from tests.exclusions.texts import PROMPT
from tests.service.essays import BEES, BEES_REWORDED, BREAD, CANALS, CHESS, COMETS
from tests.service.running import PATIENCE, eventually

MONDAY, FRIDAY = datetime(2026, 3, 2, tzinfo=UTC), datetime(2026, 3, 6, tzinfo=UTC)


def hand_in(client, collection="class", **texts):
    for name, text in texts.items():
        client.put_document(name, collection, text, authors=[f"author-{name}"])
    client.wait(collection, PATIENCE)


def sources(client, document):
    return {match.source for match in client.report(document).matches if not match.excluded}


def test_a_later_copy_changes_both_reports_and_the_feed(client):
    client.put_document("first", "class", BEES, handed_in=FRIDAY)
    hand_in(client, honest=CANALS)
    before, seen = client.document("first"), list(client.changes())[-1].sequence
    assert (before.state, before.score, before.level) == ("done", 0, "low")

    client.put_document("second", "class", BEES.encode("utf-16"), suffix=".txt", handed_in=MONDAY)
    client.wait("class", PATIENCE)

    changed = {change.id: change.document for change in client.changes(seen)}
    assert changed.keys() == {"first", "second"}
    assert changed["first"].level == changed["second"].level == "high"
    assert changed["first"].report_version > before.report_version
    report = client.report("first")
    assert (report.handed_in, report.sources[0].handed_in) == (FRIDAY, MONDAY)
    assert report.matches[0].source_text in BEES


def test_sending_the_same_again_changes_nothing(client):
    hand_in(client, a=BEES)
    seen = list(client.changes())[-1].sequence
    client.put_collection("class")
    assert client.put_document("a", "class", BEES, authors=["author-a"]).state == "done"
    assert list(client.changes(seen)) == []


def test_checking_again_keeps_the_version_of_a_report_that_stays_the_same(client):
    client.put_document("a", "class", BEES.encode(), suffix=".txt")
    hand_in(client, b=BEES)
    before = [client.document("a"), client.document("b")]
    assert client.check("a").state == client.check("b").state == "queued"
    client.wait("class", PATIENCE)
    assert [client.document("a"), client.document("b")] == before


def test_new_content_replaces_the_old_in_every_report(client):
    hand_in(client, a=BEES, b=BEES)
    version = client.document("b").report_version
    hand_in(client, b=CANALS)
    assert client.document("a").score == client.document("b").score == 0
    assert client.document("b").report_version > version


def test_drafts_of_one_work_never_match_even_across_collections(client):
    client.put_collection("revisions")
    client.put_document("draft", "class", BEES, work="paper")
    client.put_document("final", "class", BEES, work="paper")
    client.put_document("revised", "revisions", BEES, work="paper")
    client.wait("class", PATIENCE)
    client.wait("revisions", PATIENCE)
    assert [client.report(name).matches for name in ("draft", "final", "revised")] == [[], [], []]


def test_a_corrected_work_or_author_takes_effect(client):
    hand_in(client, a=BEES, b=BEES)
    client.put_document("b", "class", BEES, authors=["author-a"])
    client.wait("class", PATIENCE)
    assert {match.excluded for match in client.report("a").matches} == {"self"}
    for name in "ab":
        client.put_document(name, "class", BEES, work="group")
    client.wait("class", PATIENCE)
    assert client.report("a").matches == client.report("b").matches == []
    client.put_document("b", "class", BEES, work="alone")
    client.wait("class", PATIENCE)
    assert client.document("a").level == client.document("b").level == "high"


def test_a_late_template_takes_effect_by_itself_and_so_does_its_removal(client):
    hand_in(client, a=f"{BEES} {CANALS}", b=f"{BEES} {BREAD}")
    assert client.document("a").level == "high"
    client.put_document("prompt", "class", BEES, role="template")
    client.wait("class", PATIENCE)
    assert client.document("a").score == client.document("b").score == 0
    with pytest.raises(ServiceError, match="Only submissions have reports"):
        client.report("prompt")
    client.delete_document("prompt")
    client.wait("class", PATIENCE)
    assert client.document("a").level == "high"


def test_another_method_applies_without_a_new_upload(client):
    hand_in(client, a=BEES, b=BEES_REWORDED)
    client.put_collection("class", Settings(method="dlpdm"))
    client.wait("class", PATIENCE)
    assert client.report("a").settings.method == "dlpdm"
    assert client.document("a").level == "high"
    client.put_collection("class", Settings(method="dlpdm", sentence_threshold=0.99))
    client.wait("class", PATIENCE)
    assert client.document("a").score == 0


def test_a_dismissal_keeps_who_made_it_and_can_be_undone(client):
    hand_in(client, a=f"{BEES} {CANALS}", b=BEES, c=CANALS)
    whole = client.document("a").score
    assert 0 < client.dismiss("a", [Dismissal(source="b")], by="t1").score < whole
    assert client.dismiss("a", [Dismissal(source="b"), Dismissal(source="c")], by="t2").score == 0
    assert [(made.source, made.by) for made in client.report("a").dismissals] == [("b", "t1"), ("c", "t2")]
    assert client.dismiss("a", [], by="t1").score == whole


def test_an_unreadable_file_fails_alone_with_its_reason(client):
    client.put_document("broken", "class", b"PK\x03\x04 not a zip", suffix=".docx")
    client.put_document("empty", "class", b"", suffix=".pdf")
    client.put_document("odd", "class", b"words", suffix=".xyz")
    client.put_document("page", "class", f"<p>{BEES}</p>".encode(), suffix=".html")
    assert client.wait("class", PATIENCE).documents.model_dump() == {"queued": 0, "checking": 0, "done": 1, "failed": 3}
    assert [client.document(name).error.code for name in ("broken", "empty", "odd")] == [
        "damaged",
        "empty",
        "unsupported",
    ]
    assert client.report("broken").error == client.document("broken").error
    assert client.check("broken").error is None
    client.wait("class", PATIENCE)
    assert client.document("broken").state == "failed"


def test_the_overview_can_be_limited_to_a_group(client):
    hand_in(client, a=BEES, b=CANALS)
    view = View(labels={"a": "Ann Archer", "b": "Bo Baker"})
    assert b"Bo Baker" in client.render_overview("class", "html", view)
    limited = client.render_overview("class", "csv", view, documents=["a"])
    assert b"Ann Archer" in limited
    assert b"Bo Baker" not in limited


class TestArchive:
    def test_an_essay_of_an_earlier_year_is_found_and_both_reports_change(self, client):
        client.put_collection("2025")
        hand_in(client, "2025", bees=BEES, canals=CANALS, bread=BREAD, comets=COMETS, chess=CHESS)
        hand_in(client, new=BEES.replace("tight", "dense"))
        client.wait("2025", PATIENCE)
        assert (sources(client, "new"), sources(client, "bees")) == ({"bees"}, {"new"})

    def test_a_prompt_that_earlier_years_repeated_accuses_nobody(self, client):
        client.put_collection("2025")
        hand_in(client, "2025", **{f"old{n}": f"{PROMPT} {text}" for n, text in enumerate([CANALS, BREAD, COMETS])})
        hand_in(client, new=f"{PROMPT} {BEES}")
        assert [match.excluded for match in client.report("new").matches] == ["common"] * 3

    @pytest.mark.parametrize("role", ["source", "submission"])
    def test_an_import_updates_reports_that_were_made_before_it(self, client, role):
        hand_in(client, new=BEES)
        client.put_collection("2025")
        client.put_document("old", "2025", BEES, role=role, bulk=True)
        assert client.wait("2025", PATIENCE).documents.done == 1
        client.wait("class", PATIENCE)
        assert sources(client, "new") == {"old"}

    def test_a_collection_can_stay_out_of_the_archive_join_it_and_leave_it(self, client):
        client.put_collection("private", Settings(join_archive=False, compare_with="collection"))
        hand_in(client, "private", secret=BEES)
        hand_in(client, a=BEES)
        assert sources(client, "a") == set()
        client.put_collection("private", Settings(compare_with="collection"))
        eventually(lambda: client.document("a").level == "high")
        client.wait("private", PATIENCE)
        assert sources(client, "secret") == set()
        client.put_collection("private", Settings(join_archive=False, compare_with="collection"))
        assert sources(client, "a") == set()
        client.wait("class", PATIENCE)
        assert client.document("a").score == 0

import re

from tests.ojs.journal import SEND_FOR_REVIEW
from tests.service.essays import BEES, CANALS, COMETS


def refused(answer):
    """By the plugin, or by OJS, which sends the browser on."""
    return answer.status_code == 403 or bool(re.search("authorizationDenied|login", answer.headers.get("Location", "")))


def attempts(person, paper, journal=None):
    dismissals = {"token": person.token, "dismissals": []}
    return [
        person.request("GET", "retold/files", journal, params=paper.naming()),
        person.request("GET", "retold/report", journal, params=paper.naming()),
        person.request("GET", "retold/report", journal, params=paper.naming() | {"format": "pdf"}),
        person.request("POST", "retold/dismiss", journal, params=paper.naming(), json=dismissals),
        person.request("POST", "retold/check", journal, params=paper.naming()),
    ]


def test_only_the_submissions_own_editors_get_its_report(journal, other, site, relay):
    paper = journal.author.submit(BEES)
    paper.decide(SEND_FOR_REVIEW)
    site.do("addReviewer", paper.id, paper.round, journal.reviewer.id)
    site.do("assign", journal.id, paper.id, journal.copyeditor.id, "Copyeditor")
    journal.settle()
    assert "honey bees" in paper.report(journal.chief)
    site.do("addReviewer", paper.id, paper.round, journal.chief.id)
    relay.calls.clear()
    outsiders = {
        "its author": attempts(journal.author, paper),
        "its reviewer": attempts(journal.reviewer, paper),
        "its copyeditor": attempts(journal.copyeditor, paper),
        "an unassigned section editor": attempts(journal.editor, paper),
        "an editor who reviews it": attempts(journal.chief, paper),
        "another journal's editor": attempts(other.manager, paper, journal),
        "the same, at their own journal's address": attempts(other.manager, paper),
    }
    assert [who for who, answers in outsiders.items() if not all(map(refused, answers))] == []
    assert relay.calls == []

    site.do("assign", journal.id, paper.id, journal.editor.id, "Section editor")
    assert [answer.status_code for answer in attempts(journal.editor, paper)] == [200] * 5


def test_an_editor_who_is_an_author_is_refused_even_when_assigned_to_edit(journal, site):
    paper = journal.editor.submit(BEES)
    site.do("assign", journal.id, paper.id, journal.editor.id, "Section editor")
    group = journal.manager.api("GET", paper.publication_path)["authors"][0]["userGroupId"]
    coauthor = {"givenName": {"en": "C."}, "email": journal.chief.email.upper(), "country": "NO", "userGroupId": group}
    journal.manager.api("POST", f"{paper.publication_path}/contributors", json=coauthor)
    journal.settle()
    assert "honey bees" in paper.report()
    assert all(map(refused, attempts(journal.editor, paper) + attempts(journal.chief, paper)))


def test_a_source_is_named_and_linked_only_for_an_editor_who_may_open_it(journal, site):
    published = journal.earlier.submit(COMETS, "Canals and <i>coal</i> & more")
    published.publish({"canals.txt": CANALS})
    secret = journal.earlier.submit(BEES, "A secret title", "secret.txt")
    paper = journal.author.submit(f"{BEES}\n\n{CANALS}")
    site.do("assign", journal.id, paper.id, journal.editor.id, "Section editor")
    journal.settle()

    page = paper.report(journal.manager)
    assert f"Submission {secret.id}: A secret title (secret.txt)" in page
    assert set(re.findall(r"workflowSubmissionId=(\d+)", page)) == {str(secret.id), str(published.id)}
    page = paper.report(journal.editor)
    assert "Canals and coal &amp; more (published 2021)" in page
    assert "Another submission to this journal" in page
    assert not re.search("secret|workflowSubmissionId", page)
    borrowed = {"submissionId": paper.id, "fileId": secret.file["fileId"]}
    assert refused(journal.editor.request("GET", "retold/report", params=borrowed))


def test_nothing_changes_without_the_sessions_token(journal, relay):
    paper = journal.author.submit(BEES)
    journal.settle()
    relay.calls.clear()
    manager, wrong = journal.manager, {"X-Csrf-Token": "wrong"}
    answers = [
        manager.request("POST", "retold/dismiss", params=paper.naming(), json={"token": "wrong", "dismissals": []}),
        manager.request("POST", "retold/dismiss", params=paper.naming(), data="not JSON"),
        manager.request("GET", "retold/check", params=paper.naming()),
        manager.request("POST", "retold/check", params=paper.naming(), headers=wrong),
        manager.request("POST", "retold/work", headers=wrong),
        *(
            manager.request("POST", f"retoldSettings/{op}", data=journal.form(), headers=wrong)
            for op in ("save", "test", "addSources", "settleHere")
        ),
    ]
    assert [answer.status_code for answer in answers] == [403] * len(answers)
    assert (relay.calls, paper.result()["state"]) == ([], "done")


def test_only_the_journals_managers_reach_its_settings(journal, other):
    for person in (journal.author, journal.editor, other.manager):
        for operation in ("form", "status", "save", "test", "addSources", "settleHere"):
            assert refused(person.request("POST", f"retoldSettings/{operation}", journal, data=journal.form()))


def test_two_journals_see_each_others_manuscripts_only_while_both_share(journal, other):
    other.configure(share=True)
    other.author.submit(BEES, "A secret title")
    other.settle()
    paper = journal.author.submit(BEES)
    journal.settle()
    assert paper.result()["score"] == 0

    journal.configure(share=True)
    journal.settle()
    assert paper.result()["score"] == 1
    assert "A document of another journal" in (page := paper.report())
    assert "secret" not in page

    other.configure(share=False)
    journal.settle()
    assert paper.result()["score"] == 0


def test_a_second_journal_with_the_same_tenants_key_sends_nothing(journal, other, site):
    site.run_jobs()
    other.configure(key=journal.service.key(journal.tenant))
    other.author.submit(BEES)
    site.run_jobs()
    assert "belongs to another journal" in other.status()["trouble"]
    assert journal.stored() == {}

from tests.ojs.journal import REQUEST_REVISIONS, REVISION, SEND_FOR_REVIEW
from tests.service.essays import BEES, BREAD, CANALS, CHESS, COMETS


def document(file):
    return f"file-{file['fileId']}"


def test_only_the_chosen_genres_and_sections_are_checked(unconnected, site):
    journal = unconnected
    journal.configure(sections=journal.sections[:1])
    paper = journal.author.draft()
    paper.file = paper.upload(BEES)
    letter = paper.upload(BREAD, "cover letter.txt", "OTHER")
    data = paper.upload(CHESS, "data.txt", "DATASET")
    paper.upload(b"GIF89a", "figure.gif", "IMAGE")
    site.run_jobs()
    assert journal.stored() == {}, "a draft was sent"
    paper.submit()
    review = journal.author.submit(CANALS, section=1)
    site.run_jobs()
    assert list(journal.stored()) == [document(paper.file)]
    assert review.results() == []
    for naming in (paper.naming(letter), review.naming()):
        assert journal.manager.request("POST", "retold/check", params=naming).status_code == 403

    journal.configure(genres=[journal.genres["DATASET"]])
    journal.manager.ask("POST", "retold/check", params=paper.naming(data))
    site.run_jobs()
    assert set(journal.stored()) == {document(paper.file), document(data)}


def test_a_check_can_wait_for_review_or_for_the_editors_click(unconnected, site):
    journal = unconnected
    journal.configure(when="review")
    reviewed = journal.author.submit(BEES)
    site.run_jobs()
    assert (reviewed.result()["state"], journal.stored()) == ("unchecked", {})
    reviewed.decide(SEND_FOR_REVIEW)
    site.run_jobs()
    assert list(journal.stored()) == [document(reviewed.file)]

    journal.configure(when="hand")
    paper = journal.author.submit(CANALS)
    paper.decide(SEND_FOR_REVIEW)
    site.run_jobs()
    assert paper.result()["state"] == "unchecked"
    paper.check()
    journal.settle()
    assert paper.result()["state"] == "done"


def test_a_revision_has_its_own_score_and_matches_neither_its_earlier_version_nor_its_galley(journal):
    journal.earlier.submit(CANALS)
    paper = journal.author.submit(BEES)
    paper.decide(SEND_FOR_REVIEW)
    paper.decide(REQUEST_REVISIONS)
    revision = paper.upload(f"{BEES}\n\n{CANALS}", "revised.txt", stage=REVISION)
    journal.site.run_jobs()
    paper.publish({"galley.txt": f"{BEES}\n\n{CANALS}"})
    journal.settle()
    first, second = paper.results()
    assert (first["stage"], first["score"]) == ("Submission", 0)
    assert (second["stage"], second["level"]) == ("Revision", "high")
    assert "narrow canals" in paper.report(file=revision)
    assert [one.role for one in journal.stored().values()].count("source") == 1
    with journal.client() as client:
        assert [match.source_text for match in client.report(document(revision)).matches] == [CANALS]


def test_overlap_with_a_coauthors_earlier_paper_is_shown_as_self_reuse_and_not_counted(journal):
    journal.earlier.submit(COMETS).publish({"bees.txt": BEES})
    paper = journal.author.submit(BEES)
    journal.settle()
    assert paper.result()["score"] == 1

    group = journal.manager.api("GET", paper.publication_path)["authors"][0]["userGroupId"]
    coauthor = {
        "givenName": {"en": "B."},
        "email": journal.earlier.email.upper(),
        "country": "NO",
        "userGroupId": group,
    }
    journal.manager.api("POST", f"{paper.publication_path}/contributors", json=coauthor)
    journal.settle()
    assert paper.result()["score"] == 0
    with journal.client() as client:
        assert [match.excluded for match in client.report(document(paper.file)).matches] == ["self"]

    journal.configure(count_self_reuse=True)
    journal.settle()
    assert paper.result()["score"] == 1


def test_an_author_with_a_new_account_and_address_is_recognised_by_their_orcid(journal, site):
    papers = journal.earlier.submit(BEES), journal.author.submit(BEES)
    for paper in papers:
        site.do("setOrcid", paper.publication, "https://orcid.org/0000-0002-1825-0097")
    journal.settle()
    with journal.client() as client:
        assert [match.excluded for match in client.report(document(papers[1].file)).matches] == ["self"]


def test_deleting_a_file_or_a_submission_erases_it_even_with_the_plugin_off(journal, site):
    original, copy = journal.earlier.submit(BEES), journal.author.submit(BEES)
    journal.settle()
    assert copy.result()["score"] == 1
    journal.manager.api("DELETE", f"submissions/{original.id}/files/{original.file['id']}", params={"stageId": 1})
    journal.settle()
    assert (list(journal.stored()), copy.result()["score"]) == ([document(copy.file)], 0)

    site.do("enable", journal.id, False)
    journal.author.submit(CANALS)
    journal.manager.api("DELETE", f"submissions/{copy.id}")
    site.run_jobs()
    assert journal.stored() == {}


def test_a_file_that_replaces_another_is_checked_in_its_place(journal, site):
    journal.earlier.submit(CANALS)
    paper = journal.author.submit(BEES)
    site.run_jobs()
    path = f"submissions/{paper.id}/files/{paper.file['id']}"
    override = {"X-Http-Method-Override": "PUT"}
    journal.manager.api("POST", path, params={"stageId": 1}, headers=override, files={"file": ("new.txt", CANALS)})
    site.do("passTime")
    journal.settle()
    assert paper.result()["score"] == 1


def test_back_issues_join_with_one_galley_each_and_leave_when_unpublished(unconnected, site):
    journal = unconnected
    articles = [journal.earlier.submit(COMETS) for _ in range(3)]
    _, chosen = articles[0].publish({"bees.txt": BEES, "bees.html": f"<p>{BEES}</p>"})
    articles[1].publish({"jats.xml": "<article/>"})
    articles[2].publish({"broken.pdf": "Not a PDF."})
    site.run_cron_later()
    journal.configure()
    journal.manager.ask("POST", "retoldSettings/addSources")
    assert journal.status()["sources"] == {"published": 3, "added": 0, "running": True, "failures": []}
    journal.settle()
    progress = journal.status()["sources"]
    assert (progress["added"], progress["running"]) == (1, False)
    assert [failure.partition(":")[0] for failure in progress["failures"]] == [f"Submission {articles[2].id}"]
    assert [id for id, one in journal.stored().items() if one.state == "done"] == [f"galley-{chosen['fileId']}"]

    journal.manager.api("PUT", f"{articles[0].publication_path}/unpublish")
    site.run_jobs()
    assert f"galley-{chosen['fileId']}" not in journal.stored()


def test_the_time_limit_erases_manuscripts_but_not_published_articles(unconnected, site):
    journal = unconnected
    journal.configure(keep_days=30)
    paper = journal.author.submit(CANALS)
    site.run_jobs()
    paper.publish({"canals.txt": CANALS})
    journal.settle()
    before = journal.stored()
    assert all(one.expires > one.received for one in before.values())
    # The feed tells of an expiry as it does of this.
    with journal.client() as client:
        for id in before:
            client.delete_document(id)
    site.run_cron_later()
    assert paper.result()["state"] == "erased"
    assert [one.role for one in journal.stored().values()] == ["source"]

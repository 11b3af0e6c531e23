from pathlib import Path

from tests.ojs.journal import Journal
from tests.plugins.relay import HANG, HANG_UP, PAGE
from tests.service.essays import BEES, CANALS, COMETS


def test_an_author_never_waits_on_the_service_though_ojs_runs_jobs_in_their_request(journal, site, relay):
    relay.fault = HANG
    with site.configured("[queues]\njob_runner = On"):
        paper = journal.author.submit(BEES)
    assert paper.result()["state"] == "waiting", "the jobs did run"
    assert relay.calls == []
    site.run_cron_later()
    assert "did not answer" in journal.status()["trouble"], "cron gives up waiting"
    relay.fault = None
    site.run_task()
    journal.settle()
    assert paper.result()["state"] == "done"


def test_sends_and_erasures_outlast_an_outage_longer_than_a_jobs_tries(journal, site, relay):
    deleted = journal.earlier.submit(CANALS)
    journal.settle()
    relay.fault = HANG_UP
    journal.manager.api("DELETE", f"submissions/{deleted.id}")
    paper = journal.author.submit(BEES)
    for relay.fault in [(200, "application/json", b""), (200, "text/html", PAGE), (502, "text/html", PAGE), HANG_UP]:
        relay.calls.clear()
        site.run_cron_later()
        assert any(method != "GET" for method, *_ in relay.calls), "it was tried"
    assert paper.result()["state"] == "waiting"
    assert journal.status()["unsent"] == 2
    assert "did not answer" in journal.status()["trouble"]

    relay.fault = None
    site.run_cron_later()
    journal.settle()
    assert paper.result()["state"] == "done"
    assert list(journal.stored()) == [f"file-{paper.file['fileId']}"]
    assert (journal.status()["unsent"], journal.status()["trouble"]) == (0, None)
    assert site.do("select", "SELECT * FROM failed_jobs") == []


def test_a_manuscript_waits_while_the_key_is_refused(unconnected, site):
    journal = unconnected
    journal.configure(key="revoked")
    paper = journal.author.submit(BEES)
    site.run_jobs()
    listing = journal.manager.ask("GET", "retold/files", params=paper.naming())
    assert listing["files"][0]["state"] == "waiting"
    assert "refused the journal's key" in listing["trouble"]
    assert journal.manager.ask("POST", "retoldSettings/test") == {"works": False, "message": listing["trouble"]}
    journal.configure()
    journal.settle()
    assert paper.result()["state"] == "done"


def test_an_editor_sees_why_a_check_failed_for_good_and_can_try_again(journal, site, relay):
    lost, damaged = journal.author.submit(BEES), journal.author.submit("Not a zip.", name="broken.docx")
    sound = journal.author.submit(CANALS)
    stored = Path(site.do("storedPath", lost.file["fileId"]))
    stored.unlink()
    journal.settle()
    assert [paper.result()["state"] for paper in (lost, damaged, sound)] == ["failed", "failed", "done"]
    assert "missing from the site's storage" in lost.result()["cause"]
    assert "damaged" in damaged.result()["cause"]

    stored.write_text(BEES)
    lost.check()
    damaged.check()
    journal.settle()
    assert [paper.result()["state"] for paper in (lost, damaged)] == ["done", "failed"]
    assert f"/v1/documents/file-{damaged.file['fileId']}/check" in [path for _, path, _ in relay.calls]


def test_results_arrive_by_polling_and_the_service_learns_no_name_or_address(journal, site, relay):
    paper = journal.author.submit(BEES, "A secret title", "Mehta final.txt")
    site.run_jobs()
    requests = site.log.count("Accepted")
    journal.await_service()
    assert site.log.count("Accepted") == requests, "the service called the site"
    assert paper.result()["state"] == "queued"
    site.run_task()
    calls = len(relay.calls)
    assert paper.result()["state"] == "done"
    assert len(relay.calls) == calls, "showing a score called the service"
    sent = str(relay.calls)
    assert "honey bees" in sent
    assert not any(text in sent for text in ("Mehta", "secret", "example.org", journal.path, site.url))


def test_a_report_that_cannot_be_fetched_says_why(journal, relay):
    paper = journal.author.submit(BEES)
    journal.settle()
    relay.fault = (200, "text/html", PAGE)
    answer = journal.manager.request("GET", "retold/report", params=paper.naming())
    assert answer.status_code == 503
    assert answer.text.startswith("The report cannot be shown just now. Something other than")


def test_everything_is_sent_again_to_a_service_that_lacks_it(journal, service, relay):
    paper = journal.author.submit(BEES)
    journal.settle()
    journal.join(service, relay.url)
    journal.configure()
    journal.settle()
    assert "honey bees" in paper.report()


def test_deleting_a_journal_erases_it_in_the_service(journal, site, service, relay):
    doomed = Journal(site, "Doomed", manager=("Dora Lind", "Journal manager", "Author"))
    site.do("enable", doomed.id, True)
    doomed.join(service, relay.url)
    doomed.configure()
    doomed.manager.submit(COMETS)
    site.run_jobs()
    assert len(doomed.stored()) == 1
    admin = journal.admin.session
    assert admin.delete(f"{site.url}/index.php/index/api/v1/contexts/{doomed.id}").status_code == 200
    site.run_cron_later()
    assert doomed.stored() == {}
    assert site.do("select", f"SELECT * FROM retold_journals WHERE context_id = {doomed.id}") == []

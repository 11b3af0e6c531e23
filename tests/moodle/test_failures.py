"""Outages, bad answers and broken records."""

import secrets

import pytest

from tests.moodle.school import APART, COPY, HONEST, ORIGINAL
from tests.moodle.visitor import PLUGIN, words
from tests.plugins.relay import HANG_UP, PAGE

HOUR = 3600


def test_an_hour_without_the_service_holds_nobody_up_and_loses_nothing(school, site, service):
    site.connect(service.url, service.key)
    cmid = school.assignment()
    [removed] = school.checked(cmid, cat=HONEST)
    service.running.stop()
    try:
        school.hand_in(cmid, ann={"essay.txt": ORIGINAL})
        form = school.ben.page("/mod/assign/view.php", id=cmid, action="editsubmission")
        after = school.ben.submit(form, "submitbutton", **{"onlinetext_editor[text]": f"<p>{COPY}</p>"})
        assert "Submitted for grading" in words(after)
        assert "Retold cannot show this page now" in school.tess.on(removed).text
        site.remove(cmid, school.id("cat"))

        *logs, status = site.run(*[("task", {"later": later}) for later in range(0, HOUR + 1, 60)], ("status", []))
        assert all("cannot be reached" in log for log in logs)
        assert (status.service[0], status.queue[0]) == ("error", "warning")
        assert "Waiting to be sent: 2. Being checked: 0. Waiting to be erased: 1." in status.queue[1]
        assert [text for text, _ in school.tess.badges(cmid, action="grading")] == ["Retold: Waiting"] * 2
    finally:
        service.start()

    site.settle(school.client, later=HOUR + 60)
    assert [document.scorelevel for document in school.documents(cmid)] == ["high", "high"]
    assert removed.remote not in school.held()
    assert {result[0] for result in vars(site.status()).values()} == {"ok"}


class OnlyOn:
    """A relay's fault that strikes only the calls with this in their path."""

    def __init__(self, relay, path, fault):
        self._relay, self._path, self._fault = relay, path, fault

    def __bool__(self):
        return self._path in self._relay.calls[-1][1]

    def __iter__(self):
        return iter(self._fault)


def test_an_empty_body_a_web_page_or_a_5xx_is_tried_again_without_end(school, site, relay):
    cmid = school.assignment()
    removed, _ = school.checked(cmid, cat=HONEST, ann=ORIGINAL)
    site.remove(cmid, school.id("cat"))
    school.hand_in(cmid, ben=COPY)
    answers = [(200, "application/json", b""), (200, "text/html", PAGE), (502, "text/html", PAGE)]
    answers.append((500, "application/json", b'{"code": "internal_error", "message": "It broke."}'))

    relay.fault = HANG_UP
    assert "cannot be reached" in site.task()
    later = 0
    for answer in answers:
        relay.fault = answer
        assert site.task(later=later)
        # Sixteen tries in all, which is more than Moodle gives an ad hoc task.
        relay.fault = OnlyOn(relay, "/documents/", answer)
        site.run(*[("task", {"later": later + number * HOUR}) for number in range(4)])
        later += 4 * HOUR
    waiting = school.documents(cmid)[1]
    assert (waiting.state, int(waiting.tries)) == ("waiting", 16)
    assert "It broke." in school.tess.table(cmid, state="waiting")[0][4]

    relay.fault = OnlyOn(relay, "/changes", answers[1])
    assert "other than the Retold service" in site.task(later=later)
    relay.fault = None
    site.settle(school.client, later=later)
    assert [document.scorelevel for document in school.documents(cmid)] == ["high", "high"]
    assert removed.remote not in school.held()


def test_a_broken_record_shows_its_reason_and_the_others_go_on(school, site):
    cmid = school.assignment()
    lost = {"lost.txt": f"{HONEST} {secrets.token_hex()}"}
    school.hand_in(cmid, ann=lost, ben={"cut.docx": b"PK\x03\x04 cut off"}, cat=ORIGINAL)
    site.lose_file(cmid, "lost.txt")
    missing, _, _ = documents = school.checked(cmid)

    assert [document.state for document in documents] == ["failed", "failed", "done"]
    page = school.tess.page(f"{PLUGIN}/report.php", id=cmid, document=missing.id)
    assert "The file is missing from Moodle's file store." in words(page)
    level, details = site.status().failures
    assert level == "warning"
    assert "last week: 2" in details

    # The same content from anyone mends Moodle's file store.
    school.hand_in(school.assignment(retold=None), dan=lost)
    school.tess.submit(page, "Try again")
    assert [document.state for document in school.checked(cmid)] == ["done", "failed", "done"]


def test_one_click_has_the_service_read_its_failures_again(school, relay):
    cmid = school.assignment()
    [failed] = school.checked(cmid, ann={"cut.docx": b"PK\x03\x04 cut off"})
    school.tess.submit(school.tess.page(f"{PLUGIN}/overview.php", id=cmid), "Retry all failures")

    assert [document.state for document in school.checked(cmid)] == ["failed"]
    assert [path for method, path, _ in relay.calls if method == "POST"] == [f"/v1/documents/{failed.remote}/check"]


def test_nothing_is_sent_under_settings_that_the_service_refuses(school, site):
    if "ensemble" in school.client.info().methods:
        pytest.skip("This service has an ensemble, and so takes every setting.")
    cmid = school.assignment(APART | {"method": "ensemble"})
    assert [document.state for document in school.checked(cmid, ann=ORIGINAL)] == ["waiting"]
    assert site.status().failures[0] == "error"
    assert "refuses its settings" in words(school.tess.page(f"{PLUGIN}/overview.php", id=cmid))

    site.override(cmid, {"method": "passages"})
    assert [document.state for document in school.checked(cmid)] == ["done"]


def test_a_service_that_lacks_the_documents_gets_them_again(school, site, service):
    cmid = school.assignment()
    before = school.checked(cmid, ann=ORIGINAL, ben=COPY)
    with service.running.client("anew") as anew:
        site.connect(service.url, service.running.key("anew"))
        site.task()
        site.settle(anew)
        assert [anew.document(document.remote).level for document in before] == ["high", "high"]
    assert [document.score for document in school.documents(cmid)] == [document.score for document in before]

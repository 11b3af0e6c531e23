import json
import os
import re
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.ojs.journal import Journal
from tests.ojs.site import ARCHIVE, Site
from tests.plugins.relay import Relay
from tests.report.browsing import launch
from tests.service.running import PATIENCE, Service

expect.set_options(timeout=PATIENCE * 500)


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("service") / "data") as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory, service):
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def journals(site):
    first = Journal(
        site,
        "Journal of Farmland Ecology",
        manager=("Maya Okafor", "Journal manager"),
        admin=("Sam Reyes", "Journal manager", "Site administrator"),
        chief=("Carl Ibsen", "Journal editor", "Author", "Reviewer"),
        editor=("Elena Varga", "Section editor", "Author"),
        author=("Arun Mehta", "Author"),
        earlier=("Beatrix Holm", "Author"),
        reviewer=("Rui Santos", "Reviewer"),
        copyeditor=("Cleo Park", "Copyeditor"),
    )
    return first, Journal(
        site, "Rural Studies", manager=("Omar Diallo", "Journal manager"), author=("Ida Berg", "Author")
    )


@pytest.fixture
def relay(service):
    with Relay(service.port) as running:
        yield running


@pytest.fixture
def unconnected(site, journals, service, relay):
    """The first journal, with the plugin switched on and nothing more. A test fails on any error that it logs."""
    if not (site.folder / "plugins/generic/retold").exists():
        site.do("install", str(ARCHIVE))
    site.do("forget", [journal.id for journal in journals])
    for journal in journals:
        journal.join(service, relay.url)
    service.await_model()
    start = len(site.log)
    yield journals[0]
    assert not re.findall(r".*(?:retold\S*\.php|Missing locale key.*retold|Retold could not).*", site.log[start:])


@pytest.fixture
def journal(unconnected):
    unconnected.configure()
    return unconnected


@pytest.fixture
def other(journals, unconnected):
    return journals[1]


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page as a person. A test fails on a script's error, a missing string, or a key in any answer."""

    @contextmanager
    def session(person):
        record = tmp_path / f"{person.username}.har"
        options = {"record_har_path": record, "record_har_url_filter": re.compile(r"index\.php|retold")}
        with browser.new_context(viewport={"width": 1400, "height": 1000}, **options) as context:
            context.set_default_timeout(PATIENCE * 500)
            context.add_cookies(
                [{"name": c.name, "value": c.value, "url": person.journal.site.url} for c in person.session.cookies]
            )
            errors = []
            context.on("weberror", lambda event: errors.append(event.error))
            yield context.new_page()
        assert not errors
        answers = json.dumps([entry["response"] for entry in json.loads(record.read_text())["log"]["entries"]])
        assert "csrfToken" in answers
        assert not any(text in answers for text in ["##plugins.generic.retold", *person.journal.keys])

    def open(person, path):
        page = stack.enter_context(session(person))
        page.goto(f"{person.journal.url}/{path}")
        return page

    with ExitStack() as stack:
        yield open


@pytest.fixture
def picture():
    """Saves a screenshot for the guide, if OJS_PICTURES names a folder."""

    def save(subject, name, **options):
        if folder := os.environ.get("OJS_PICTURES"):
            subject.screenshot(path=Path(folder, f"ojs-{name}.png"), animations="disabled", **options)

    return save

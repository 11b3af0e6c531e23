from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from retold import Client
from tests.moodle.school import School
from tests.moodle.site import Site
from tests.moodle.visitor import screen
from tests.plugins.relay import Relay
from tests.report.browsing import launch
from tests.service.running import PATIENCE, Service


class Restartable:
    """The real service, on one port and one folder."""

    def __init__(self, folder):
        self.running = Service(folder)
        self.url, self.port, self.key = self.running.url, self.running.port, self.running.key("moodle")

    def start(self):
        self.running = Service(self.running.folder, port=self.port)


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    service = Restartable(tmp_path_factory.mktemp("service") / "data")
    yield service
    service.running.stop()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("opcache"))
    site.install()
    return site


@pytest.fixture(scope="session")
def _school(service, site):
    with Client(service.url, service.key) as client, closing(School(site, client, service.key)) as school:
        yield school


@pytest.fixture(scope="session")
def _relay(service):
    with Relay(service.port) as relay:
        yield relay


@pytest.fixture
def relay(_relay):
    """What Moodle takes for the service."""
    _relay.fault = None
    _relay.calls.clear()
    return _relay


@pytest.fixture
def school(_school, site, service, relay):
    """With the plugin newly installed and connected, so that no test sees another's queue."""
    site.run(("as_installed", []), ("connect", [relay.url, service.key]))
    return _school


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        yield browser


@pytest.fixture
def open_browser(browser, site, service):
    """A browser in someone's session. The plugin's pages and Moodle's answers to scripts are searched for the key."""
    contexts, bodies = [], []

    def keep(request):
        if "/plagiarism/" in request.url or "/lib/ajax/service.php" in request.url:
            # A redirect or a download has no body to read.
            with suppress(Error):
                bodies.append(request.response().body().decode(errors="replace"))

    def join(visitor):
        contexts.append(context := browser.new_context(base_url=site.url, viewport={"width": 1400, "height": 900}))
        context.set_default_timeout(PATIENCE * 1000)
        context.on("requestfinished", keep)
        cookies = [{"name": name, "value": value, "url": site.url} for name, value in visitor.session.cookies.items()]
        context.add_cookies(cookies)
        return context.new_page()

    yield join
    for context in contexts:
        context.remove_listener("requestfinished", keep)
        context.close()
    assert bodies
    for body in bodies:
        screen(body, service.key)

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from retold.report import language
from tests.report.browsing import launch


# Playwright keeps an event loop running in this thread, so it must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


class Plugin(BaseHTTPRequestHandler):
    """Stands where a plugin would: it serves pages, and takes dismissals."""

    def do_GET(self):
        self.answer(200, self.server.pages.get(self.path, b""))

    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.answer(self.server.status, b"")

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.send_header("Location", "/login")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def plugin():
    with ThreadingHTTPServer(("127.0.0.1", 0), Plugin) as server:
        server.pages, server.posts, server.status = {}, [], 204
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def show(tab, plugin):
    """Opens a page. A script error, a breach of the page's policy or a request for anything else fails the test."""
    complaints = []

    def on_console(message):
        if "Content Security Policy" in message.text:
            complaints.append(message.text)

    def on_request(request):
        if not request.url.startswith(plugin.address):
            complaints.append(request.url)

    listeners = {"console": on_console, "request": on_request, "pageerror": lambda error: complaints.append(error)}
    for event, listener in listeners.items():
        tab.on(event, listener)

    def show(html, width=1280):
        plugin.pages["/page"] = html
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(f"{plugin.address}/page")
        return tab

    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not complaints


@pytest.fixture
def arabic(tmp_path, monkeypatch):
    """A catalogue for a language that is written from right to left."""
    (tmp_path / "ar.po").write_text('msgid "Copied"\nmsgstr "منسوخ"\n', encoding="utf-8")
    monkeypatch.setattr(language, "LOCALES", tmp_path)

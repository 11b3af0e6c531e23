"""A person who is logged in to the site. Every page that they get is searched for the key and for PHP's warnings."""

import re

import lxml.html
import pypdfium2
import requests

COMPLAINT = re.compile(r"data-rel=\"debugging\"|<b>(Warning|Notice|Deprecated|Fatal error)</b>|\[\[[\w:]+\]\]")
PLUGIN = "/plagiarism/retold"


def screen(text, key):
    assert key not in text
    if found := COMPLAINT.search(text):
        raise AssertionError(text[found.start() : found.start() + 1500])


def parsed(response):
    return lxml.html.fromstring(response.text, base_url=response.url)


def words(element):
    return " ".join(element.text_content().split())


def pdf_text(response):
    assert response.headers["Content-Type"] == "application/pdf"
    with pypdfium2.PdfDocument(response.content) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())


class Visitor:
    def __init__(self, site, account, key):
        self.id, self._url, self._key = account.id, site.url, key
        self.session = requests.Session()
        token = self.page("/login/index.php").xpath("//input[@name='logintoken']/@value")[0]
        login = {"username": account.username, "password": account.password, "logintoken": token}
        self.request("POST", "/login/index.php", data=login, allow_redirects=False)
        self.sesskey = re.search(r'"sesskey":"(\w+)"', self.get("/user/preferences.php").text)[1]

    def request(self, method, path, **options):
        response = self.session.request(method, path if "://" in path else self._url + path, **options)
        screen(response.text + str(response.headers), self._key)
        return response

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def page(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.text[-3000:]
        return parsed(response)

    def submit(self, page, button, **changes):
        """Sends the form that has this button, by name or by text, and gives the next page."""
        form = page.xpath("//form[.//*[@type='submit'][@name=$it or normalize-space()=$it]]", it=button)[0]
        fields = dict(form.form_values()) | ({button: "1"} if form.xpath(".//*[@name=$it]", it=button) else {})
        return parsed(self.request("POST", form.action, data=fields | changes))

    def badges(self, cmid, **query):
        page = self.page("/mod/assign/view.php", id=cmid, **query)
        return [(words(badge), badge.get("href")) for badge in page.find_class("plagiarism-retold-badge")]

    def on(self, document, page="render", **query):
        return self.get(f"{PLUGIN}/{page}.php", id=document.cmid, document=document.id, **query)

    def may_read(self, document):
        """Whether they get the report. Its page, its frame and its downloads must agree."""
        answers = [self.on(document, "report"), self.on(document), self.on(document, format="csv")]
        got = {answer.status_code == 200 and PLUGIN in answer.url for answer in answers}
        assert len(got) == 1
        return got.pop()

    def dismiss(self, document, *sources, token=None):
        body = {"token": token or self.sesskey, "dismissals": [{"source": source.remote} for source in sources]}
        query = {"id": document.cmid, "document": document.id}
        return self.request("POST", f"{PLUGIN}/dismiss.php", params=query, json=body, allow_redirects=False).status_code

    def table(self, cmid, **query):
        page = self.page(f"{PLUGIN}/overview.php", id=cmid, tab="documents", **query)
        rows = page.xpath("//table[@id='plagiarism-retold-documents']/tbody/tr[not(contains(@class, 'emptyrow'))]")
        return [[words(cell) for cell in row] for row in rows]

"""A journal and its people, who act through OJS's own API."""

import re
import secrets
from dataclasses import dataclass
from functools import cached_property

import requests

from retold.client import Client
from retold.settings import Settings
from tests.service.running import PATIENCE

PASSWORD = secrets.token_hex(12)
SUBMISSION_FILE, PROOF, REVISION = 2, 10, 15
REVIEW_ROUND = 0x20B
ACCEPT, SEND_FOR_REVIEW, REQUEST_REVISIONS, SKIP_REVIEW = 2, 3, 4, 17


class Person:
    def __init__(self, journal, id, username, name):
        self.journal, self.id, self.username, self.name = journal, id, username, name
        self.email = f"{username}@example.org"

    @cached_property
    def session(self):
        session = requests.Session()
        session.trust_env = False
        session.headers["Connection"] = "close"
        form = session.get(f"{self.journal.url}/login", timeout=PATIENCE).text
        token = re.search(r'name="csrfToken" value="(\w+)"', form)[1]
        fields = {"username": self.username, "password": PASSWORD, "csrfToken": token, "source": self._profile}
        page = session.post(f"{self.journal.url}/login/signIn", fields, timeout=PATIENCE).text
        session.headers["X-Csrf-Token"] = re.search(r'"csrfToken":"(\w+)"', page)[1]
        return session

    @property
    def _profile(self):
        return f"/index.php/{self.journal.path}/user/profile"

    @property
    def token(self):
        return self.session.headers["X-Csrf-Token"]

    def request(self, method, path, journal=None, **options):
        address = f"{(journal or self.journal).url}/{path}"
        answer = self.session.request(method, address, allow_redirects=False, timeout=PATIENCE, **options)
        assert not any(key in answer.text for key in self.journal.keys)
        return answer

    def ask(self, method, path, **options):
        answer = self.request(method, path, **options)
        assert answer.status_code == 200, (answer.status_code, answer.text[:500], self.journal.site.log[-300:])
        return answer.json() if "json" in answer.headers["Content-Type"] else answer.text

    def api(self, method, path, **options):
        return self.ask(method, f"api/v1/{path}", **options)

    def draft(self, title="A manuscript", section=0):
        made = self.api("POST", "submissions", json={"locale": "en", "sectionId": self.journal.sections[section]})
        paper = Paper(self, made["id"], made["currentPublicationId"])
        self.api("PUT", paper.publication_path, json={"title": {"en": title}})
        return paper

    def submit(self, content, title="A manuscript", name="manuscript.txt", section=0):
        paper = self.draft(title, section)
        paper.file = paper.upload(content, name)
        paper.submit()
        return paper


@dataclass
class Paper:
    author: Person
    id: int
    publication: int
    file: dict | None = None
    round: int | None = None

    @property
    def journal(self):
        return self.author.journal

    @property
    def publication_path(self):
        return f"submissions/{self.id}/publications/{self.publication}"

    def upload(self, content, name="manuscript.txt", genre="SUBMISSION", stage=SUBMISSION_FILE, by=None):
        fields = {"fileStage": stage, "genreId": self.journal.genres[genre]}
        if stage == REVISION:
            fields |= {"assocType": REVIEW_ROUND, "assocId": self.round}
        return (by or self.author).api(
            "POST", f"submissions/{self.id}/files", data=fields, files={"file": (name, content)}
        )

    def submit(self):
        self.author.api("PUT", f"submissions/{self.id}/submit", json={})

    def decide(self, decision):
        given = {"decision": decision} | ({"reviewRoundId": self.round} if self.round else {})
        self.journal.manager.api("POST", f"submissions/{self.id}/decisions", json=given)
        if decision == SEND_FOR_REVIEW:
            self.round = self.journal.manager.api("GET", f"submissions/{self.id}")["reviewRounds"][-1]["id"]

    def publish(self, galleys):
        manager = self.journal.manager
        self.decide(ACCEPT if self.round else SKIP_REVIEW)
        files = [self.upload(content, name, stage=PROOF, by=manager) for name, content in galleys.items()]
        self.journal.site.do("addGalleys", self.publication, [file["id"] for file in files])
        manager.api("PUT", self.publication_path, json={"issueId": self.journal.issue, "datePublished": "2021-03-01"})
        manager.api("PUT", f"{self.publication_path}/publish")
        return files

    def naming(self, file=None):
        return {"submissionId": self.id, "fileId": (file or self.file)["fileId"]}

    def results(self):
        """What the workflow page is told of each file."""
        return self.journal.manager.ask("GET", "retold/files", params={"submissionId": self.id})["files"]

    def result(self):
        (only,) = self.results()
        return only

    def report(self, reader=None, file=None):
        return (reader or self.journal.manager).ask("GET", "retold/report", params=self.naming(file))

    def check(self):
        self.journal.manager.ask("POST", "retold/check", params=self.naming())


class Journal:
    def __init__(self, site, name, **people):
        """Each person is a name and their roles."""
        self.site, self.path, self.keys = site, f"j{secrets.token_hex(4)}", []
        made = site.do("addJournal", self.path, name)
        self.id, self.issue, self.sections, self.genres = (made[part] for part in ("id", "issue", "sections", "genres"))
        self.url = f"{site.url}/index.php/{self.path}"
        rows = [(f"{self.path}{part}", name, roles) for part, (name, *roles) in people.items()]
        for part, id, (username, name, _) in zip(
            people, site.do("addPeople", self.id, PASSWORD, rows), rows, strict=True
        ):
            setattr(self, part, Person(self, id, username, name))

    def join(self, service, address):
        """Becomes a new tenant. The manager has yet to enter its key."""
        self.service, self.address, self.tenant = service, address, f"journal-{secrets.token_hex(4)}"
        self.key = service.key(self.tenant)
        self.keys.append(self.key)

    def form(self, **changes):
        """As a browser posts it."""
        fields = Settings().model_dump() | {
            "address": self.address,
            "key": self.key,
            "when": "submission",
            "share": False,
        }
        fields |= {"genres": [self.genres["SUBMISSION"]], "sections": self.sections} | changes
        fields |= {name: fields[name] * 100 for name in ("review_from", "high_from")}
        return {name + "[]" * isinstance(value, list): value for name, value in fields.items()}

    def configure(self, **changes):
        self.manager.ask("POST", "retoldSettings/save", data=self.form(**changes))

    def status(self):
        return self.manager.ask("GET", "retoldSettings/status")

    def client(self):
        return Client(self.service.url, self.key)

    def await_service(self):
        with self.client() as client:
            client.wait(f"journal-{self.id}", PATIENCE)

    def settle(self):
        """Sends, lets the service finish, and polls."""
        self.site.run_jobs()
        self.await_service()
        self.site.run_task()

    def stored(self):
        """What the service holds, by id."""
        with self.client() as client:
            return {change.id: change.document for change in client.changes() if change.document}

"""A course, its people, and the steps that most tests share."""

from tests.moodle.site import encoded
from tests.moodle.visitor import Visitor
from tests.service import essays

NAMES = {
    "admin": "Ada Admin",
    "tess": "Tess Turner",
    "otto": "Otto Olsen",
    "ann": "Ann Archer",
    "ben": "Ben Baker",
    "cat": "Cat Cooper",
    "dan": "Dan Dyer",
}
ORIGINAL = f"{essays.BEES} {essays.CANALS}"
# Half of it is ORIGINAL's.
COPY = f"{essays.CHESS} {essays.BEES}"
HONEST = f"{essays.BREAD} {essays.COMETS}"
# Tests share their texts, so most stay out of the archive.
APART = {"compare_with": "collection", "join_archive": 0}


class School:
    """Tess teaches. Otto assists in group Red, which is Ann and Ben. Cat and Dan are group Blue."""

    def __init__(self, site, client, key):
        self.site, self.client, self.key = site, client, key
        accounts = site.run(*[("user", [name, who == "admin"]) for who, name in NAMES.items()])
        self.accounts = dict(zip(NAMES, accounts, strict=True))
        self._visitors = {}
        self.course = self.new_course()

    def __getattr__(self, who):
        if who not in NAMES:
            raise AttributeError(who)
        if who not in self._visitors:
            self._visitors[who] = Visitor(self.site, self.accounts[who], self.key)
        return self._visitors[who]

    def id(self, who):
        return self.accounts[who].id

    def ids(self, people):
        return [self.id(who) for who in people.split()]

    def new_course(self, teachers="tess", assistants="otto"):
        roles = {"editingteacher": teachers, "teacher": assistants, "student": "ann ben cat dan"}
        groups = {"Red": self.ids(f"ann ben {assistants}"), "Blue": self.ids("cat dan")}
        return self.site.course("Geography", {role: self.ids(people) for role, people in roles.items()}, groups)

    def assignment(self, retold=APART, course=None, attachments=(), sources=(), **options):
        options["course"] = (course or self.course).id
        return self.site.assignment(options, retold, encoded(dict(attachments)), encoded(dict(sources)))

    def hand_in(self, cmid, by=None, **work):
        """Each one's online text, or their files by name."""
        steps = []
        for who, content in work.items():
            parts = {"text": f"<p>{content}</p>"} if isinstance(content, str) else {"files": encoded(content)}
            steps.append(("hand_in", {"cmid": cmid, "userid": self.id(who), "by": by and self.id(by)} | parts))
        self.site.run(*steps)

    def checked(self, cmid, **work):
        """Hands work in, lets it be checked, and gives all the submissions' documents, oldest first."""
        if work:
            self.hand_in(cmid, **work)
        self.site.settle(self.client)
        return self.documents(cmid)

    def documents(self, cmid):
        return [document for document in self.site.documents(cmid) if document.role == "submission"]

    def held(self):
        """The ids of the documents that the service has."""
        return {change.id for change in self.client.changes() if change.document}

    def close(self):
        for visitor in self._visitors.values():
            visitor.session.close()

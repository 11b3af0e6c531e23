"""The worker's lanes, stepped in this process so that what they do can be watched."""

from retold.archive.collections import put_collection
from retold.archive.dismissals import set_dismissals
from retold.archive.documents import Content, Particulars, keep_reading, put_document
from retold.archive.entries import Entries
from retold.archive.keys import add_key
from retold.archive.lookup import find_document
from retold.archive.reports import draft_report, publish
from retold.archive.tables import Need, Priority
from retold.documents.reader import read_text
from retold.service.work.comparing import Comparer
from retold.settings import Settings

TENANT = 1


class Bench:
    def __init__(self, database, checker):
        self.database, self.checker = database, checker
        with database.write() as session:
            add_key(session, "school")
        self.configure()
        self.start()

    def start(self):
        self.lanes = {lane: Comparer(self.database, self.checker, lane) for lane in ("quick", "slow")}

    def configure(self, collection="class", **settings):
        with self.database.write() as session:
            put_collection(session, TENANT, collection, Settings(**settings))

    def put(self, name, text, collection="class", role="submission", priority=Priority.NORMAL):
        document, content = read_text(text), Content(text.encode(), None)
        with self.database.write() as session:
            particulars = Particulars(collection, role, frozenset(), None, None)
            row = put_document(session, TENANT, name, content, particulars, priority)
            row.need = Need.NOTHING
            keep_reading(session, row, content, document, len(document.words))

    def dismiss(self, name, dismissals):
        with self.database.write() as session:
            set_dismissals(session, find_document(session, TENANT, name).key, dismissals, "teacher")

    def work(self, *lanes):
        while any(self.lanes[lane].step(lane) for lane in lanes or self.lanes):
            pass

    def row(self, name):
        with self.database.read() as session:
            return find_document(session, TENANT, name)

    def sources(self, name):
        publish(self.database, [self.row(name).key], Entries())
        with self.database.read() as session:
            report = draft_report(session, find_document(session, TENANT, name), Entries())()
        return {match.source for match in report.matches if not match.excluded}

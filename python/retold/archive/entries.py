"""Stored documents as the entries of a comparison."""

from collections import OrderedDict

from sqlalchemy import select
from sqlalchemy.orm import Session

from retold.archive.documents import load_text
from retold.archive.tables import CollectionRow, DocumentRow
from retold.archive.visibility import WHOLE_WORDS, name_for
from retold.detection.entry import Entry
from retold.documents.document import Document

# A document keeps its words and sentences once they are found. More saves finding them again, and costs memory.
CACHED_CHARACTERS = 10 * WHOLE_WORDS
# Databases limit the parameters of a statement.
_ASKED_AT_ONCE = 10_000


class Entries:
    """Loads entries, and keeps the latest texts. For one thread."""

    def __init__(self) -> None:
        self._documents: OrderedDict[int, Document] = OrderedDict()
        self._characters = 0

    def load(self, session: Session, row: DocumentRow, viewer: CollectionRow) -> Entry:
        """The document as this collection may know it."""
        name, document = name_for(row, viewer.tenant_key), self._text(session, row.key)
        if row.tenant_key != viewer.tenant_key:
            return Entry(name, document, "source", handed_in=row.handed_in)
        authors = frozenset(author.id for author in row.authors)
        return Entry(name, document, row.role, row.work, authors, row.handed_in)

    def forget_erased(self, session: Session) -> None:
        held = list(self._documents)
        kept = {
            key
            for start in range(0, len(held), _ASKED_AT_ONCE)
            for key in session.scalars(
                select(DocumentRow.key).where(DocumentRow.key.in_(held[start : start + _ASKED_AT_ONCE]))
            )
        }
        for key in self._documents.keys() - kept:
            self._characters -= len(self._documents.pop(key).text)

    def _text(self, session: Session, key: int) -> Document:
        if key not in self._documents:
            self._documents[key] = load_text(session, key)
            self._characters += len(self._documents[key].text)
        self._documents.move_to_end(key)
        document = self._documents[key]
        while self._characters > CACHED_CHARACTERS:
            self._characters -= len(self._documents.popitem(last=False)[1].text)
        return document

"""Remembers verdicts in the database."""

from collections.abc import Mapping

from sqlalchemy import select

from retold.archive.database import Database
from retold.archive.tables import DocumentRow, VerdictRow
from retold.detection.verdicts import VerdictKey

# More at once is fewer commits; fewer loses less of a long check that is interrupted.
SAVED_AT_ONCE = 200


class StoredVerdicts:
    """The verdicts of one comparison, whose entries' ids stand for these keys. Call save() at its end."""

    def __init__(self, database: Database, keys: Mapping[str, int]) -> None:
        self._database = database
        self._keys = keys
        self._known: dict[int, dict[tuple[int, str], bytes]] = {}
        self._new: list[VerdictRow] = []

    def get(self, key: VerdictKey) -> bytes | None:
        return self._of(self._keys[key.document]).get((self._keys[key.source], key.digest))

    def put(self, key: VerdictKey, value: bytes) -> None:
        document, source = self._keys[key.document], self._keys[key.source]
        self._of(document)[source, key.digest] = value
        self._new.append(VerdictRow(document_key=document, source_key=source, digest=key.digest, value=value))
        if len(self._new) >= SAVED_AT_ONCE:
            self.save()

    def save(self) -> None:
        if not self._new:
            return
        named = {key for row in self._new for key in (row.document_key, row.source_key)}
        with self._database.write(ring=False) as session:
            kept = set(session.scalars(select(DocumentRow.key).where(DocumentRow.key.in_(named))))
            for row in self._new:
                if {row.document_key, row.source_key} <= kept:
                    session.merge(row)
        self._new.clear()

    def _of(self, document: int) -> dict[tuple[int, str], bytes]:
        if document not in self._known:
            stored = select(VerdictRow.source_key, VerdictRow.digest, VerdictRow.value).filter_by(document_key=document)
            with self._database.read() as session:
                self._known[document] = {(source, digest): value for source, digest, value in session.execute(stored)}
        return self._known[document]

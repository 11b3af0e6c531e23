"""Copies a whole archive from one database into another, of either kind."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Table, delete, func, insert, select, text
from sqlalchemy.orm import Session

from retold.archive.codes import signs_in
from retold.archive.database import Database
from retold.archive.graph import add_to_graph, linking_afterwards
from retold.archive.leases import end_all_leases
from retold.archive.tables import Base, CodesRow, DocumentRow

# Rows go over in batches of about this many bytes, and never more rows than the second. More cost memory.
BATCH_BYTES = 16 * 1024 * 1024
BATCH_ROWS = 1000


def copy_archive(source: Database, target: Session) -> int:
    """One moment of the source takes the place of all that the target holds. Returns the number of documents."""
    writer = target.connection()
    with source.read() as session:
        reader = session.connection()
        for table in reversed(Base.metadata.sorted_tables):
            writer.execute(delete(table))
        for table in Base.metadata.sorted_tables:
            for batch in _batches(reader, table):
                writer.execute(insert(table), batch)
        if writer.dialect.name == "postgresql":
            _count_on(writer)
            with linking_afterwards(writer):
                signs = select(CodesRow.document_key, CodesRow.signs).execution_options(yield_per=100)
                for key, data in reader.execute(signs):
                    add_to_graph(writer, key, signs_in(data))
            writer.execute(text("ANALYZE"))
    end_all_leases(target)
    return target.execute(select(func.count(DocumentRow.key))).scalar_one()


def _batches(reader: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    batch, size = list[dict[str, Any]](), 0
    # A file may have 100 MB, so rows with data are fetched one by one.
    rows = reader.execute(select(table).execution_options(yield_per=1 if "data" in table.c else BATCH_ROWS))
    for row in rows.mappings():
        batch.append(dict(row))
        size += len(row.get("data", b""))
        if size > BATCH_BYTES or len(batch) == BATCH_ROWS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _count_on(writer: Connection) -> None:
    """PostgreSQL does not notice keys that it did not give out."""
    for table in Base.metadata.sorted_tables:
        if (key := table.autoincrement_column) is not None:
            writer.execute(select(func.setval(func.pg_get_serial_sequence(table.name, key.name), func.max(key))))

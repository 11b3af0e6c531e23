"""The shortlist on PostgreSQL: pgvector's HNSW graph, for an archive whose signs no worker can hold in memory."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, text

from retold.archive.codes import DIRECTIONS, LISTED_EVERY, Signs
from retold.archive.postgres import Postgres
from retold.archive.shelves import NEAREST_WINDOWS

# Going past every window misses fewer sources than a walk does, and is quicker, so a worker does that up to this many
# listed windows: about 170,000 essays. Higher costs it 336 bytes each.
MOST_HELD = 4_000_000
# How many windows a walk keeps in view: the most that pgvector allows. With fewer it gets lost in a crowded topic.
IN_VIEW = 1000

# PostgreSQL's own estimate, which takes no time.
_LISTED = text("SELECT reltuples FROM pg_class WHERE oid = 'graph'::regclass")
_ADD = text(f"""
    INSERT INTO graph (document_key, collection_key, signs)
    SELECT key, collection_key, unnest(CAST(:signs AS bit({DIRECTIONS})[]))
    FROM (SELECT key, collection_key FROM documents WHERE key = :document FOR KEY SHARE) AS document
""")
# A walk that is not iterative stops at IN_VIEW windows, even if they all belong to other tenants.
_WALKING = text(f"SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = {IN_VIEW}")
_NEAR = text(f"""
    SELECT ARRAY(
        SELECT document_key FROM graph
        WHERE collection_key = ANY(CAST(:collections AS bigint[])) AND document_key <> ALL(CAST(:but AS bigint[]))
        ORDER BY signs <~> query LIMIT {NEAREST_WINDOWS}
    )
    FROM unnest(CAST(:signs AS bit({DIRECTIONS})[])) WITH ORDINALITY AS queries (query, number) ORDER BY number
""")


class Graph:
    def __init__(self, database: Postgres) -> None:
        self._database = database

    def add(self, document: int, signs: Signs) -> None:
        # A thesis takes seconds to link in, so this waits for no other writer and holds up none.
        with self._database.unlocked_engine.begin() as connection:
            connection.execute(text("DELETE FROM graph WHERE document_key = :document"), {"document": document})
            add_to_graph(connection, document, signs)

    def outgrows_memory(self) -> bool:
        with self._database.read() as session:
            return bool(session.execute(_LISTED).scalar_one() > MOST_HELD)

    def near(self, queries: Signs, collections: Collection[int], but: Collection[int]) -> list[set[int]]:
        with self._database.read() as session:
            session.execute(_WALKING)
            found = session.scalars(_NEAR, {"signs": _bits(queries), "collections": [*collections], "but": [*but]})
            return [set(owners) for owners in found]


def add_to_graph(connection: Connection, document: int, signs: Signs) -> None:
    connection.execute(_ADD, {"document": document, "signs": _bits(signs[::LISTED_EVERY])})


@contextmanager
def linking_afterwards(connection: Connection) -> Iterator[None]:
    """A whole graph is built many times quicker than one that grows a window at a time."""
    definition = connection.execute(text("SELECT pg_get_indexdef('ix_graph_signs'::regclass)")).scalar_one()
    connection.execute(text("DROP INDEX ix_graph_signs"))
    yield
    connection.exec_driver_sql(definition)


def _bits(signs: Signs) -> list[str]:
    return ["x" + row.tobytes().hex() for row in signs]

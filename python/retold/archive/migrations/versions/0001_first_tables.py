"""The first tables."""

import sqlalchemy as sa
from alembic import op

from retold.errors import RetoldError

revision = "0001"
down_revision = None

KEY = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "tenants",
        sa.Column("key", KEY, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("shares", sa.Boolean(), nullable=False),
        sa.Column("last_change", sa.BigInteger(), nullable=False),
        sa.Column("erasures", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_tenants")),
        sa.UniqueConstraint("id", name=op.f("uq_tenants_id")),
    )
    op.create_table(
        "workers",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("until", sa.DateTime(), nullable=False),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_workers")),
    )
    op.create_table(
        "changes",
        sa.Column("tenant_key", KEY, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tenant_key"], ["tenants.key"], name=op.f("fk_changes_tenant_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("tenant_key", "id", name=op.f("pk_changes")),
        sa.UniqueConstraint("tenant_key", "sequence", name=op.f("uq_changes_tenant_key_sequence")),
    )
    op.create_table(
        "collections",
        sa.Column("key", KEY, nullable=False),
        sa.Column("tenant_key", KEY, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("stored_settings", sa.JSON(), nullable=False),
        sa.Column("uses_archive", sa.Boolean(), nullable=False),
        sa.Column("joins_archive", sa.Boolean(), nullable=False),
        sa.Column("index_version", sa.Integer(), nullable=False),
        sa.Column("erasures", sa.Integer(), nullable=False),
        sa.Column("served", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tenant_key"], ["tenants.key"], name=op.f("fk_collections_tenant_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_collections")),
        sa.UniqueConstraint("tenant_key", "id", name=op.f("uq_collections_tenant_key_id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "keys",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("tenant_key", KEY, nullable=True),
        sa.Column("sha256", sa.String(), nullable=False),
        sa.Column("added", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["tenant_key"], ["tenants.key"], name=op.f("fk_keys_tenant_key"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_keys")),
        sa.UniqueConstraint("sha256", name=op.f("uq_keys_sha256")),
    )
    op.create_table(
        "documents",
        sa.Column("key", KEY, nullable=False),
        sa.Column("tenant_key", KEY, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("collection_key", KEY, nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("work", sa.String(), nullable=True),
        sa.Column("handed_in", sa.DateTime(), nullable=True),
        sa.Column("received", sa.DateTime(), nullable=False),
        sa.Column("expires", sa.DateTime(), nullable=True),
        sa.Column("salt", sa.String(), nullable=False),
        sa.Column("suffix", sa.String(), nullable=True),
        sa.Column("sha256", sa.String(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("scanned", sa.Boolean(), nullable=False),
        sa.Column("indexed_with", sa.String(), nullable=True),
        sa.Column("admitted", sa.Boolean(), nullable=False),
        sa.Column("announced", sa.Boolean(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("error_code", sa.String(), nullable=True),
        sa.Column("error_message", sa.String(), nullable=True),
        sa.Column("need", sa.Integer(), nullable=False),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("doing", sa.Integer(), nullable=False),
        sa.Column("holder", sa.String(), nullable=True),
        sa.Column("strikes", sa.Integer(), nullable=False),
        sa.Column("queued", sa.DateTime(), nullable=False),
        sa.Column("report_settings", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("class_size", sa.Integer(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("checked_with", sa.String(), nullable=True),
        sa.Column("edits", sa.Integer(), nullable=False),
        sa.Column("outdated", sa.Boolean(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("level", sa.String(), nullable=True),
        sa.Column("report_version", sa.Integer(), nullable=False),
        sa.Column("report_sha256", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["collection_key"], ["collections.key"], name=op.f("fk_documents_collection_key"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["tenant_key"], ["tenants.key"], name=op.f("fk_documents_tenant_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_documents")),
        sa.UniqueConstraint("tenant_key", "id", name=op.f("uq_documents_tenant_key_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_documents_collection_key"), "documents", ["collection_key"], unique=False)
    op.create_index(op.f("ix_documents_doing"), "documents", ["doing"], unique=False)
    op.create_index(op.f("ix_documents_expires"), "documents", ["expires"], unique=False)
    op.create_index(op.f("ix_documents_need_priority"), "documents", ["need", "priority"], unique=False)
    op.create_index(op.f("ix_documents_outdated"), "documents", ["outdated"], unique=False)
    op.create_index(op.f("ix_documents_tenant_key_state"), "documents", ["tenant_key", "state"], unique=False)
    op.create_index(op.f("ix_documents_work"), "documents", ["work"], unique=False)
    op.create_table(
        "authors",
        sa.Column("document_key", KEY, nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"], ["documents.key"], name=op.f("fk_authors_document_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_key", "id", name=op.f("pk_authors")),
    )
    op.create_index(op.f("ix_authors_id"), "authors", ["id"], unique=False)
    op.create_table(
        "codes",
        sa.Column("document_key", KEY, nullable=False),
        sa.Column("collection_key", KEY, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("signs", sa.LargeBinary(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"], ["documents.key"], name=op.f("fk_codes_document_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_key", name=op.f("pk_codes")),
    )
    op.create_index(op.f("ix_codes_collection_key_version"), "codes", ["collection_key", "version"], unique=False)
    op.create_table(
        "dismissals",
        sa.Column("key", KEY, nullable=False),
        sa.Column("document_key", KEY, nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=True),
        sa.Column("end", sa.Integer(), nullable=True),
        sa.Column("by", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"], ["documents.key"], name=op.f("fk_dismissals_document_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_dismissals")),
    )
    op.create_index(op.f("ix_dismissals_by"), "dismissals", ["by"], unique=False)
    op.create_index(op.f("ix_dismissals_document_key"), "dismissals", ["document_key"], unique=False)
    op.create_index(op.f("ix_dismissals_source"), "dismissals", ["source"], unique=False)
    op.create_table(
        "files",
        sa.Column("document_key", KEY, nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"], ["documents.key"], name=op.f("fk_files_document_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_key", name=op.f("pk_files")),
    )
    op.create_table(
        "findings",
        sa.Column("document_key", KEY, nullable=False),
        sa.Column("source_key", KEY, nullable=False),
        sa.Column("findings", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"], ["documents.key"], name=op.f("fk_findings_document_key"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["source_key"], ["documents.key"], name=op.f("fk_findings_source_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_key", "source_key", name=op.f("pk_findings")),
    )
    op.create_index(op.f("ix_findings_source_key"), "findings", ["source_key"], unique=False)
    op.create_table(
        "texts",
        sa.Column("document_key", KEY, nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"], ["documents.key"], name=op.f("fk_texts_document_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_key", name=op.f("pk_texts")),
    )
    op.create_table(
        "vectors",
        sa.Column("document_key", KEY, nullable=False),
        sa.Column("method", sa.String(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"], ["documents.key"], name=op.f("fk_vectors_document_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_key", "method", name=op.f("pk_vectors")),
    )
    op.create_table(
        "verdicts",
        sa.Column("document_key", KEY, nullable=False),
        sa.Column("source_key", KEY, nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("value", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"], ["documents.key"], name=op.f("fk_verdicts_document_key"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["source_key"], ["documents.key"], name=op.f("fk_verdicts_source_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_key", "source_key", "digest", name=op.f("pk_verdicts")),
    )
    op.create_index(op.f("ix_verdicts_source_key"), "verdicts", ["source_key"], unique=False)
    if op.get_bind().dialect.name == "postgresql":
        _add_graph()


def _add_graph() -> None:
    op.execute("CREATE EXTENSION IF NOT EXISTS vector")
    version = op.get_bind().scalar(sa.text("SELECT extversion FROM pg_extension WHERE extname = 'vector'"))
    if [int(part) for part in version.split(".")[:2]] < [0, 8]:
        raise RetoldError("old_pgvector", f"The database has pgvector {version}. Retold needs 0.8 or later.")
    op.execute("""
        CREATE TABLE graph (
            document_key bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
            collection_key bigint NOT NULL,
            signs bit(1024) NOT NULL
        )
    """)
    op.create_index("ix_graph_document_key", "graph", ["document_key"])
    op.create_index("ix_graph_collection_key", "graph", ["collection_key"])
    op.execute("CREATE INDEX ix_graph_signs ON graph USING hnsw (signs bit_hamming_ops)")
    # Trying to compress these would hold up other writers, and gain little.
    for table in ("files", "vectors", "codes"):
        op.execute(f"ALTER TABLE {table} ALTER data SET STORAGE EXTERNAL")

"""The tables. A `key` is the archive's own; an `id` is the caller's, and means something only within its tenant."""

from datetime import datetime
from enum import IntEnum
from typing import Any, ClassVar, Literal

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, MetaData, String, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedColumn, mapped_column, relationship

from retold.archive.columns import Erasable, Key, Moment, now
from retold.detection.entry import Role
from retold.settings import Level, Method, Settings

State = Literal["queued", "checking", "done", "failed"]


class Need(IntEnum):
    """What a document waits for. Each leads on to those below it, so a row keeps only the highest."""

    NOTHING = 0
    INDEX = 1
    """To be put in the index again."""
    SETTLE = 2
    """To be checked together with its classmates."""
    CHECK = 3
    """To be checked alone, at once."""
    READ = 4


class Priority(IntEnum):
    NORMAL = 0
    BULK = 1
    UPKEEP = 2


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: Moment, dict[str, Any]: JSON}


def _part_of(table: str, **options: Any) -> MappedColumn[Any]:
    """Erasing a row erases its parts."""
    return mapped_column(Key, ForeignKey(f"{table}.key", ondelete="CASCADE"), **options)


class TenantRow(Base):
    __tablename__ = "tenants"

    key: Mapped[int] = mapped_column(Key, primary_key=True)
    id: Mapped[str] = mapped_column(unique=True)
    shares: Mapped[bool] = mapped_column(default=False)
    last_change: Mapped[int] = mapped_column(BigInteger, default=0)
    erasures: Mapped[int] = mapped_column(default=0)
    """Counts up, so that other processes know to empty their caches."""


class KeyRow(Base):
    __tablename__ = "keys"

    id: Mapped[str] = mapped_column(primary_key=True)
    tenant_key: Mapped[int | None] = _part_of("tenants")
    """Empty for an operator's key."""
    sha256: Mapped[str] = mapped_column(unique=True)
    added: Mapped[datetime] = mapped_column(default=now)

    tenant: Mapped[TenantRow | None] = relationship(lazy="joined")


class CollectionRow(Base):
    __tablename__ = "collections"
    __table_args__ = (UniqueConstraint("tenant_key", "id"), {"sqlite_autoincrement": True})

    key: Mapped[int] = mapped_column(Key, primary_key=True)
    tenant_key: Mapped[int] = _part_of("tenants")
    id: Mapped[str]
    stored_settings: Mapped[dict[str, Any]]
    uses_archive: Mapped[bool]
    joins_archive: Mapped[bool]
    index_version: Mapped[int] = mapped_column(default=0)
    """Counts the documents that were given codes, so that a process can read only the new ones."""
    erasures: Mapped[int] = mapped_column(default=0)
    served: Mapped[datetime] = mapped_column(default=now)
    """Collections take turns in the queue."""

    @property
    def settings(self) -> Settings:
        return Settings.model_validate(self.stored_settings)


class DocumentRow(Base):
    """New content gets a new row, and no key is used twice: work on the old content then has nowhere to land."""

    __tablename__ = "documents"
    __table_args__ = (
        UniqueConstraint("tenant_key", "id"),
        Index(None, "need", "priority"),
        Index(None, "tenant_key", "state"),
        {"sqlite_autoincrement": True},
    )

    key: Mapped[int] = mapped_column(Key, primary_key=True)
    tenant_key: Mapped[int] = _part_of("tenants")
    id: Mapped[str]
    collection_key: Mapped[int] = _part_of("collections", index=True)
    role: Mapped[Role] = mapped_column(String)
    work: Mapped[str | None] = mapped_column(index=True)
    handed_in: Mapped[datetime | None]
    received: Mapped[datetime] = mapped_column(default=now)
    expires: Mapped[datetime | None] = mapped_column(index=True)
    salt: Mapped[str]
    """Makes the name by which another tenant knows it."""
    suffix: Mapped[str | None]
    """Empty for a text that came without a file."""
    sha256: Mapped[str]
    size: Mapped[int]
    words: Mapped[int] = mapped_column(default=0)
    scanned: Mapped[bool] = mapped_column(default=False)
    indexed_with: Mapped[str | None]
    """The fingerprint of its codes."""
    admitted: Mapped[bool] = mapped_column(default=False)
    """Others are compared with it only after its own check, so that a harmful text stops nobody else's."""
    announced: Mapped[bool] = mapped_column(default=False)
    """Whether the reports that its arrival may change have been asked for again."""

    state: Mapped[State] = mapped_column(String, default="queued")
    error_code: Mapped[str | None]
    error_message: Mapped[str | None]

    need: Mapped[int]
    priority: Mapped[int]
    doing: Mapped[int] = mapped_column(default=Need.NOTHING, index=True)
    holder: Mapped[str | None]
    strikes: Mapped[int] = mapped_column(default=0)
    queued: Mapped[datetime] = mapped_column(default=now)

    # With the findings, these are what the report is built from.
    report_settings: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    class_size: Mapped[int] = mapped_column(default=0)
    model: Mapped[str] = mapped_column(default="")
    checked_with: Mapped[str | None]
    edits: Mapped[int] = mapped_column(default=0)
    outdated: Mapped[bool] = mapped_column(default=False, index=True)

    score: Mapped[float | None]
    level: Mapped[Level | None] = mapped_column(String)
    report_version: Mapped[int] = mapped_column(default=0)
    report_sha256: Mapped[str | None]

    collection: Mapped[CollectionRow] = relationship(lazy="joined")
    authors: Mapped[list["AuthorRow"]] = relationship(cascade="all, delete-orphan", passive_deletes=True)


class AuthorRow(Base):
    __tablename__ = "authors"

    document_key: Mapped[int] = _part_of("documents", primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True, index=True)


class FileRow(Base):
    __tablename__ = "files"

    document_key: Mapped[int] = _part_of("documents", primary_key=True)
    data: Mapped[bytes] = mapped_column(Erasable)


class TextRow(Base):
    __tablename__ = "texts"

    document_key: Mapped[int] = _part_of("documents", primary_key=True)
    data: Mapped[bytes] = mapped_column(Erasable)


class VectorsRow(Base):
    __tablename__ = "vectors"

    document_key: Mapped[int] = _part_of("documents", primary_key=True)
    method: Mapped[Method] = mapped_column(String, primary_key=True)
    fingerprint: Mapped[str]
    data: Mapped[bytes] = mapped_column(Erasable)


class CodesRow(Base):
    __tablename__ = "codes"
    __table_args__ = (Index(None, "collection_key", "version"),)

    document_key: Mapped[int] = _part_of("documents", primary_key=True)
    collection_key: Mapped[int] = mapped_column(Key)
    version: Mapped[int]
    """The collection's index_version that it came with."""
    signs: Mapped[bytes] = mapped_column(Erasable)
    """They are in the data too, but a process that starts reads only these."""
    data: Mapped[bytes]
    """It follows an erasable column, which makes it one."""


class FindingsRow(Base):
    __tablename__ = "findings"

    document_key: Mapped[int] = _part_of("documents", primary_key=True)
    source_key: Mapped[int] = _part_of("documents", primary_key=True, index=True)
    findings: Mapped[list[dict[str, Any]]] = mapped_column(JSON)


class VerdictRow(Base):
    __tablename__ = "verdicts"

    document_key: Mapped[int] = _part_of("documents", primary_key=True)
    source_key: Mapped[int] = _part_of("documents", primary_key=True, index=True)
    digest: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[bytes]


class DismissalRow(Base):
    __tablename__ = "dismissals"

    key: Mapped[int] = mapped_column(Key, primary_key=True)
    document_key: Mapped[int] = _part_of("documents", index=True)
    source: Mapped[str] = mapped_column(index=True)
    start: Mapped[int | None]
    end: Mapped[int | None]
    by: Mapped[str] = mapped_column(index=True)
    at: Mapped[datetime] = mapped_column(default=now)


class ChangeRow(Base):
    """The latest change of a document. It outlives the document, to tell of its erasure."""

    __tablename__ = "changes"
    __table_args__ = (UniqueConstraint("tenant_key", "sequence"),)

    tenant_key: Mapped[int] = _part_of("tenants", primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    sequence: Mapped[int] = mapped_column(BigInteger)


class WorkerRow(Base):
    """A process's lease on all the documents that name it as their holder."""

    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    role: Mapped[str]
    until: Mapped[datetime]
    ready: Mapped[bool] = mapped_column(default=False)
    """It has asked for work. One that keeps dying while it starts must not pass for healthy."""
    fingerprint: Mapped[str | None]
    """Of the model that it runs, if any."""

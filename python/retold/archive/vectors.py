"""Stores sentence vectors, each with the fingerprint of what made it."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from retold.archive.tables import DocumentRow, VectorsRow
from retold.encoder.vectors import Vectors
from retold.settings import Method


def load_vectors(session: Session, keys: Collection[int], method: Method, fingerprint: str) -> dict[int, Vectors]:
    """Those that exist for this fingerprint."""
    stored = select(VectorsRow.document_key, VectorsRow.data).filter_by(method=method, fingerprint=fingerprint)
    rows = session.execute(stored.where(VectorsRow.document_key.in_(keys)))
    return {key: Vectors.from_bytes(data) for key, data in rows}


def save_vectors(session: Session, key: int, method: Method, fingerprint: str, vectors: Vectors) -> None:
    if session.get(DocumentRow, key):
        session.merge(VectorsRow(document_key=key, method=method, fingerprint=fingerprint, data=vectors.to_bytes()))

"""Tenants and their keys."""

import hashlib
import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from retold.archive.refusals import MissingError
from retold.archive.tables import KeyRow, TenantRow


def add_key(session: Session, tenant_id: str | None) -> str:
    """A new key for this tenant, which is made if need be, or else for an operator. It cannot be shown again."""
    tenant = None
    if tenant_id is not None:
        tenant = session.scalar(select(TenantRow).filter_by(id=tenant_id)) or TenantRow(id=tenant_id)
    key_id = secrets.token_hex(4)
    secret = f"retold_{key_id}_{secrets.token_hex(24)}"
    session.add(KeyRow(id=key_id, tenant=tenant, sha256=_hashed(secret)))
    return secret


def add_first_key(session: Session) -> str | None:
    return None if session.scalar(select(TenantRow.key).limit(1)) else add_key(session, "default")


def list_keys(session: Session) -> list[KeyRow]:
    return list(session.scalars(select(KeyRow).order_by(KeyRow.added)))


def revoke_key(session: Session, key_id: str) -> None:
    key = session.get(KeyRow, key_id)
    if key is None:
        raise MissingError("key_not_found", "No key has this id. `retold keys list` shows the ids.")
    session.delete(key)


def find_key(session: Session, secret: str) -> KeyRow | None:
    return session.scalar(select(KeyRow).filter_by(sha256=_hashed(secret)))


def _hashed(secret: str) -> str:
    # A key has 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()

"""Who is calling, and the database that the call works on."""

from typing import Any

from apiflask import APIBlueprint, HTTPTokenAuth
from flask import current_app, request

from retold.archive.database import Database
from retold.archive.keys import find_key
from retold.archive.tables import KeyRow
from retold.errors import RetoldError
from retold.service.configuration import Configuration
from retold.service.ids import ID_RULE, is_id

tenant_auth = HTTPTokenAuth(security_scheme_name="tenant", description="From `retold keys add TENANT`.")
operator_auth = HTTPTokenAuth(security_scheme_name="operator", description="From `retold keys add --operator`.")


def database() -> Database:
    found: Database = current_app.extensions["database"]
    return found


def configuration() -> Configuration:
    found: Configuration = current_app.extensions["configuration"]
    return found


def tenant() -> int:
    key: Any = tenant_auth.current_user
    return int(key.tenant_key)


def tenant_blueprint(name: str) -> APIBlueprint:
    """Every call of such a blueprint needs a tenant's key, and has its id checked."""
    blueprint = APIBlueprint(name, __name__, url_prefix="/v1")

    @blueprint.before_request
    @blueprint.auth_required(tenant_auth)
    def admit() -> None:
        if not all(map(is_id, (request.view_args or {}).values())):
            raise RetoldError("invalid", ID_RULE)

    return blueprint


def _tenant_key(secret: str) -> KeyRow | None:
    key = _key(secret)
    return key if key and key.tenant_key is not None else None


def _operator_key(secret: str) -> KeyRow | None:
    key = _key(secret)
    return key if key and key.tenant_key is None else None


def _key(secret: str | None) -> KeyRow | None:
    with database().read() as session:
        return find_key(session, secret or "")


tenant_auth.verify_token(_tenant_key)
operator_auth.verify_token(_operator_key)

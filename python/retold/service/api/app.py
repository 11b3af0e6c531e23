"""Makes the Flask app."""

import logging
import time
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import pydantic_core
from apiflask import APIFlask
from flask import Response, g, request
from flask.json.provider import DefaultJSONProvider

from retold.archive.database import Database
from retold.documents.limits import MEGABYTE
from retold.service.api import authors, collections, documents, operation, tenant
from retold.service.api.errors import ERROR_SCHEMA, answer_errors
from retold.service.api.specification import DESCRIPTION, complete
from retold.service.configuration import Configuration

# For any call but an upload: room for the labels of a very large class.
MAX_BODY_BYTES = 8 * MEGABYTE

log = logging.getLogger(__name__)


class _StrictJSON(DefaultJSONProvider):
    sort_keys = False

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        # Python's own parser lets through NaN and halves of surrogate pairs, which nothing can store.
        if (body := pydantic_core.from_json(s, allow_inf_nan=False)) is None:
            raise ValueError("APIFlask would take null for an empty object, and reset a collection's settings")
        return body


def create_app(configuration: Configuration, database: Database) -> APIFlask:
    app = APIFlask(
        __name__,
        title="Retold",
        version=version("retold"),
        docs_oauth2_redirect_path=None,
        static_folder=str(files("flask_swagger_ui") / "dist"),
        static_url_path="/docs/static",
    )
    app.json = _StrictJSON(app)
    app.url_map.merge_slashes = False
    app.config.update(
        OPENAPI_VERSION="3.1.0",
        DESCRIPTION=DESCRIPTION,
        AUTO_SERVERS=False,
        HTTP_ERROR_SCHEMA=ERROR_SCHEMA,
        VALIDATION_ERROR_SCHEMA=ERROR_SCHEMA,
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        DOCS_FAVICON="docs/static/favicon-32x32.png",
        SWAGGER_UI_CSS="docs/static/swagger-ui.css",
        SWAGGER_UI_BUNDLE_JS="docs/static/swagger-ui-bundle.js",
        SWAGGER_UI_STANDALONE_PRESET_JS="docs/static/swagger-ui-standalone-preset.js",
        SWAGGER_UI_CONFIG={"url": "openapi.json", "validatorUrl": None, "defaultModelsExpandDepth": -1},
    )
    app.extensions.update(database=database, configuration=configuration)
    for resource in (collections, documents, authors, tenant, operation):
        app.register_blueprint(resource.blueprint)
    app.spec_processor(complete)
    answer_errors(app)
    app.before_request(_begin)
    app.after_request(_end)
    return app


def _begin() -> None:
    g.began = time.monotonic()


def _end(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Content-Type-Options"] = "nosniff"
    # The rule, not the path: a caller may put anything in a path.
    level = logging.DEBUG if request.method == "GET" and response.status_code < 400 else logging.INFO
    milliseconds = 1000 * (time.monotonic() - g.began)
    call = f"{request.method} {request.url_rule}" if request.url_rule else "unknown call"
    log.log(level, "%s %d %.0f ms", call, response.status_code, milliseconds)
    return response

"""Adds to the OpenAPI document what the views' own schemas cannot say."""

from typing import Any

from retold.service.api.questions import FileUpload, TextUpload
from retold.service.ids import ID_PATTERN

DESCRIPTION = (
    "Finds passages that were copied, reworded or translated. Ids are the caller's, so every write can be repeated"
    " safely. An error has a stable `code`, and a `message` that can be shown to a teacher."
)


def complete(spec: Any) -> Any:
    spec["paths"]["/v1/documents/{id}"]["put"]["requestBody"] = {
        "required": True,
        "content": {
            "multipart/form-data": {"schema": FileUpload.model_json_schema()},
            "application/json": {"schema": TextUpload.model_json_schema()},
        },
    }
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/HTTPError"}}}
    for path, operation in ((path, one) for path, every in spec["paths"].items() for one in every.values()):
        if path.startswith("/v1/"):
            # APIFlask notes a key only for the first blueprint that asks for it.
            operation["security"] = [{"tenant": []}]
        operation["responses"]["default"] = {"description": "Any other error", "content": error}
        if "requestBody" in operation:
            operation["requestBody"]["required"] = True
        for parameter in operation.get("parameters", []):
            if parameter["in"] == "path":
                parameter["schema"]["pattern"] = ID_PATTERN
    return spec

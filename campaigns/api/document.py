"""The OpenAPI document."""

import inspect
import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec
from django.apps import apps

from campaigns.api.answers import struct_of
from campaigns.api.endpoints import UPLOAD, Endpoint, Made
from campaigns.api.problems import MEDIA_TYPE, PREFIX, Problem
from campaigns.api.reading import Read
from campaigns.moves import Move

Json = dict[str, Any]
_PARAMETER = re.compile(r"<(int|slug):(\w+)>")
_PARAMETERS = {
    "int": {"type": "integer", "minimum": 0},
    "slug": {"type": "string", "pattern": "^[-a-zA-Z0-9_]+$"},
}


def document_of(endpoints: Sequence[Endpoint]) -> Json:
    reads = [one.read for one in endpoints if one.read]
    moves = [one.move for one in endpoints if one.move and one.move.for_tokens]
    types = [Made, Problem, *(one.shape for one in reads), *(struct_of(one.form) for one in moves)]
    references, schemas = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schema_of = dict(zip(types, references, strict=True))
    paths: dict[str, Json] = {}
    declared: list[Read | Move[Any]] = [*reads, *moves]
    for one in declared:
        is_read = isinstance(one, Read)
        operation = _read(one, schema_of) if isinstance(one, Read) else _move(one, schema_of)
        operation["tags"] = [_part_of_site(one)]
        operation["parameters"] = [*_in_address(one.route), *operation.get("parameters", ())]
        operation["responses"]["default"] = _reply("A refusal", schema_of[Problem], MEDIA_TYPE)
        path = _PARAMETER.sub(r"{\2}", f"{PREFIX}/{one.route}")
        paths.setdefault(path, {})["get" if is_read else "post"] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tiltyard", "version": version("tiltyard")},
        "security": [{"token": []}],
        "paths": dict(sorted(paths.items())),
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _read(read: Read, schema_of: dict[Any, Json]) -> Json:
    schema = schema_of[read.shape]
    if read.rows:
        lists = {"items": {"type": "array", "items": schema}, "next": {"type": ["string", "null"]}}
        schema = {"type": "object", "properties": lists, "required": list(lists)}
    summary, _, more = (inspect.getdoc(read.show) or "").partition("\n\n")
    return {
        "operationId": f"read_{read.name}",
        "summary": summary,
        "description": more,
        "parameters": [
            {"name": name, "in": "query", "description": words, "schema": {"type": "string"}}
            for name, words in read.takes.items()
        ],
        "responses": {"200": _reply("What was asked for", schema)},
    }


def _move(move: Move[Any], schema_of: dict[Any, Json]) -> Json:
    declared = move.form.base_fields.items()
    required = [name for name, field in declared if field.required or name in move.needs]
    fields = schema_of[struct_of(move.form)] | {"required": required}
    is_fixed = isinstance(move.lead, str) and "{" not in move.lead
    return {
        "operationId": move.name,
        "summary": move.name.replace("_", " ").capitalize(),
        "description": move.lead if is_fixed else "",
        "requestBody": {"content": {"application/json": {"schema": fields}} | _upload(move)},
        "responses": {"200": _reply("What was made or changed", schema_of[Made])},
    }


def _upload(move: Move[Any]) -> Json:
    if not hasattr(move, "cost"):
        return {}
    words = (
        f"Send it, and the other fields, as `{UPLOAD}`. {move.form.base_fields['file'].help_text}"
    )
    file = {"type": "string", "format": "binary", "description": words}
    others = msgspec.json.schema(struct_of(move.form))["$defs"][move.form.__name__]["properties"]
    return {UPLOAD: {"schema": {"type": "object", "properties": {"file": file, **others}}}}


def _reply(description: str, schema: Json, media_type: str = "application/json") -> Json:
    return {"description": description, "content": {media_type: {"schema": schema}}}


def _in_address(route: str) -> list[Json]:
    return [
        {"name": name, "in": "path", "required": True, "schema": _PARAMETERS[kind]}
        for kind, name in _PARAMETER.findall(route)
    ]


def _part_of_site(declared: Read | Move[Any]) -> str:
    made_by = declared.show if isinstance(declared, Read) else declared.service
    app = apps.get_containing_app_config(getattr(made_by, "func", made_by).__module__)
    return str(app.verbose_name) if app else "Other"

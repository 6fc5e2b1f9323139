"""The OpenAPI document, laid out for people to read."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from campaigns.api.endpoints import UPLOAD

Json = dict[str, Any]


class Field(NamedTuple):
    name: str
    type: str
    words: str
    # The schema that it refers to, if it does.
    shape: str = ""
    is_required: bool = False


class Operation(NamedTuple):
    part: str
    method: str
    path: str
    summary: str
    description: str
    fields: list[Field]
    # For a read.
    reply: Field | None


def operations_in(document: Json) -> list[Operation]:
    found = [
        _operation(document, path, method, operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    return sorted(found, key=lambda one: (one.part, one.method))


def shapes_in(document: Json) -> Iterator[tuple[str, list[Field]]]:
    """What replies are made of. A form's fields stand with its move."""
    for name, schema in sorted(document["components"]["schemas"].items()):
        if schema.get("additionalProperties") is not False:
            yield name, _fields(schema)


def _operation(document: Json, path: str, method: str, operation: Json) -> Operation:
    reply = None
    if body := operation.get("requestBody"):
        as_json = body["content"]["application/json"]["schema"]
        form = document["components"]["schemas"][_shape(as_json)]
        sent = _fields(body["content"].get(UPLOAD, {}).get("schema") or form)
        required = as_json["required"]
        fields = [_as_sent(one, required) for one in sent if one.name not in ("key", "seen")]
    else:
        queried = (one for one in operation["parameters"] if one["in"] == "query")
        fields = [Field(f"?{one['name']}", "", one["description"]) for one in queried]
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        items = schema.get("properties", {}).get("items", {}).get("items")
        reply = Field("A paged list of" if items else "One", "", "", _shape(items or schema))
    words = operation["summary"], operation["description"]
    return Operation(operation["tags"][0], method.upper(), path, *words, fields, reply)


def _as_sent(field: Field, required: list[str]) -> Field:
    """A label that only repeats the field's name is left out."""
    label, _, more = field.words.partition(". ")
    return field._replace(
        type=field.type.replace(" or null", ""),
        words=more if label.lower() == field.name else field.words,
        is_required=field.name in required,
    )


def _fields(schema: Json) -> list[Field]:
    return [
        Field(name, _type(one), one.get("description", ""), _shape(one))
        for name, one in schema.get("properties", {}).items()
    ]


def _type(schema: Json) -> str:
    if "enum" in schema:
        return " | ".join(str(one) for one in schema["enum"] if one is not None)
    kind = " or ".join(map(_type, schema.get("anyOf", ()))) or schema.get("type", "object")
    if kind == "array" and schema.get("items"):
        kind = f"list of {_type(schema['items'])}"
    if "maxLength" in schema:
        return f"{kind}, up to {schema['maxLength']:,} characters"
    if "maximum" in schema:
        return f"{kind}, from {schema['minimum']:,} to {schema['maximum']:,}"
    return str(schema.get("format") or kind)


def _shape(schema: Json) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    inner = [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    return next(filter(None, map(_shape, inner)), "")

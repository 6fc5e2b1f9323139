"""A form's fields as JSON: their schema, and what a browser would have sent in their place."""

from functools import cache
from typing import Annotated, Any

import msgspec
from django import forms
from django.http import QueryDict

from campaigns.forms.base import Lines, MoveForm
from campaigns.refusal import Refusal

# More than this are listed on the page, and not in the schema.
_MOST_CHOICES = 50


@cache
def struct_of(form: type[MoveForm]) -> type[msgspec.Struct]:
    """It checks names and types. Everything else is for the form and the service, as on a page."""
    fields: list[Any] = [
        (name, Annotated[_type_of(field), _meta_of(field)])
        if field.required
        else (name, Annotated[_type_of(field) | None, _meta_of(field)], None)
        for name, field in form.base_fields.items()
        if not isinstance(field, forms.FileField)
    ]
    return msgspec.defstruct(form.__name__, fields, kw_only=True, forbid_unknown_fields=True)


def answers_in(body: bytes, form: type[MoveForm]) -> QueryDict:
    try:
        sent = msgspec.json.decode(body or b"{}", type=struct_of(form))
    except msgspec.ValidationError as error:
        raise Refusal(f"{str(error)[:300]}.", code="invalid") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"The body must be a JSON object. {error}.", code="bad-json") from None
    answers = QueryDict(mutable=True)
    for name, value in msgspec.structs.asdict(sent).items():
        if isinstance(value, list) and _takes_a_list(form.base_fields[name]):
            answers[name] = "\n".join(value)
        elif isinstance(value, list):
            answers.setlist(name, [str(one) for one in value])
        elif value is not None and value is not False:
            answers[name] = "on" if value is True else str(value)
    return answers


def _takes_a_list(field: forms.Field) -> bool:
    """Whether it is a text whose lines may be sent as a list."""
    return getattr(field, "takes_a_list", False)


def _type_of(field: forms.Field) -> Any:
    if _takes_a_list(field):
        return str | list[str]
    if isinstance(field, forms.BooleanField):
        return bool
    if getattr(field, "span", None) and isinstance(field, forms.CharField):
        return int | str
    if isinstance(field, forms.FloatField):
        return float
    is_an_id = isinstance(field, forms.ModelChoiceField) and not field.to_field_name
    is_a_number = isinstance(field, forms.IntegerField) or getattr(field, "coerce", None) is int
    one = int if is_an_id or is_a_number else str
    return list[one] if isinstance(field, Lines | forms.MultipleChoiceField) else one  # type: ignore[valid-type]


def _meta_of(field: forms.Field) -> msgspec.Meta:
    schema: dict[str, Any] = {}
    if limit := getattr(field, "limit", None):
        schema = (
            {"items": {"maxLength": limit}} if isinstance(field, Lines) else {"maxLength": limit}
        )
    if span := getattr(field, "span", None):
        schema = {"minimum": span[0], "maximum": span[1]}
    if type(field) in (forms.ChoiceField, forms.TypedChoiceField):
        values = [getattr(value, "value", value) for value, _ in field.choices if value != ""]  # type: ignore[attr-defined]
        if 0 < len(values) <= _MOST_CHOICES:
            schema["enum"] = values if field.required else [*values, None]
    words = ". ".join(filter(None, [str(field.label or ""), str(field.help_text)]))
    return msgspec.Meta(description=words or None, extra_json_schema=schema)

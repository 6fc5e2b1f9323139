"""What an archive's tables may hold. It follows from the columns that each app exports."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from django.db import models
from msgspec import Meta

from campaigns.models import Campaign

# Twice the longest that can be typed.
LONGEST_TEXT = 100_000
Id = Annotated[int, Meta(ge=1, le=2**63 - 1)]
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Moment = Annotated[datetime, Meta(tz=True)]
# For a column that is exported in another form, or must not be taken on trust.
IGNORED = object()
# Far enough inside each column's own range that play can add to it.
_LARGEST = {
    models.SmallIntegerField: 30_000,
    models.BigIntegerField: 2**44,
    models.IntegerField: 2**30,
}


def within(least: int, most: int) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


def some(kind: Any, least: int, most: int) -> Any:
    return Annotated[list[kind], Meta(min_length=least, max_length=most)]


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    model: Any
    columns: tuple[str, ...]
    # By column: a narrower type than its field's. Every JSON column needs one.
    shapes: Mapping[str, Any]

    @cached_property
    def fields(self) -> dict[str, Any]:
        named = (name for name in self.columns if self.shapes.get(name) is not IGNORED)
        return {name: self.model._meta.get_field(name) for name in named}

    @cached_property
    def links(self) -> dict[str, Any]:
        return {name: field for name, field in self.fields.items() if field.is_relation}

    @cached_property
    def row_type(self) -> Any:
        """A column that an earlier release did not export is one that has a default."""
        types = {
            name: NotRequired[kind] for name, kind in self.shapes.items() if kind is not IGNORED
        }
        for name, field in self.fields.items():
            kind = self.shapes.get(name) or _type_of(field)
            kind = kind | None if field.null else kind
            types[name] = (
                NotRequired[kind] if field.null or field.blank or field.has_default() else kind
            )
        return TypedDict(self.name, {"id": Id, **types})  # type: ignore[operator]

    @cached_property
    def unique_sets(self) -> list[tuple[str, ...]]:
        """Those that hold for every row. The database has the last word on the others."""
        own = {field.name for field in self.model._meta.fields if field.related_model is Campaign}
        plain = (
            one for one in self.model._meta.constraints if isinstance(one, models.UniqueConstraint)
        )
        sets = [
            tuple(name for name in one.fields if name not in own)
            for one in plain
            if not one.condition
        ]
        sets += [(name,) for name, field in self.fields.items() if field.unique]
        return [one for one in sets if one and set(one) <= set(self.fields)]


def _type_of(field: Any) -> Any:
    if field.is_relation:
        return Id
    if field.choices:
        return Literal[*(value for value, _ in field.choices), *[""] * field.blank]
    if isinstance(field, models.IntegerField):
        largest = next(most for kind, most in _LARGEST.items() if isinstance(field, kind))
        return within(0 if "Positive" in type(field).__name__ else -largest, largest)
    if isinstance(field, models.CharField):
        return Annotated[str, Meta(max_length=field.max_length)]
    plain: dict[type, object] = {
        models.BooleanField: bool,
        models.DateTimeField: Moment,
        models.TextField: Text,
        models.FloatField: Annotated[float, Meta(ge=-1e9, le=1e9)],
    }
    return next(kind for base, kind in plain.items() if isinstance(field, base))

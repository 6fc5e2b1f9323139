"""Columns that are worked out from a name, because SQLite and PostgreSQL would each differ."""

from collections.abc import Callable
from typing import Any

from django.db import models

from campaigns.text import names


class _Derived(models.Field):  # type: ignore[type-arg]
    """Set on every save, from the attribute that `of` names. A migration sees a plain column."""

    stored_as: str
    derive: Callable[[str], object]

    def __init__(self, *, of: str = "name", **options: Any) -> None:
        self.source = of
        super().__init__(**options | {"editable": False, "blank": True})

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        return name, self.stored_as, args, options

    def pre_save(self, model_instance: models.Model, add: bool) -> object:
        value = self.derive(getattr(model_instance, self.source))
        setattr(model_instance, self.attname, value)
        return value


class SortKey(_Derived, models.BinaryField):  # type: ignore[type-arg]
    stored_as = "django.db.models.BinaryField"
    derive = staticmethod(names.sort_key)


class UsernameKey(_Derived, models.TextField):  # type: ignore[type-arg]
    stored_as = "django.db.models.TextField"
    derive = staticmethod(names.username_key)

"""Queries that every page or move makes, and that differ only in a few values.

Django takes ten times longer to write such SQL than the database takes to run it, so it is
written once. This leans on Django's compiler: `tests/test_compiled.py` clears an upgrade.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property, wraps
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.db.models.sql import UpdateQuery
from django.http import Http404

from campaigns.models import User

Row = TypeVar("Row")
Value = int | str | datetime
# A number that no other value in a query will be, and that fits any column.
_STAND_IN = 2**31 - 1370
_BIGGEST_ID = 2**63 - 1


class Compiled(Generic[Row]):
    """Decorates a function of whole numbers, strings or times, which only puts them in a queryset.

    That is of models, or a `values_list`. Calling the result runs it, and gives a list.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self.build = build

    def __call__(self, *values: Value) -> list[Row]:
        return self.load(self.columns(*values))

    def first(self, *values: Value) -> Row | None:
        return next(iter(self(*values)), None)

    def get_or_404(self, *values: Value) -> Row:
        if (row := self.first(*values)) is None:
            raise Http404
        return row

    def columns(self, *values: Value) -> list[Sequence[Any]]:
        """The rows as the database gives them."""
        if any(isinstance(value, int) and abs(value) > _BIGGEST_ID for value in values):
            return []
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(*self._written.statement.given(values))
            return list(cursor.fetchall())

    def load(self, columns: list[Sequence[Any]]) -> list[Row]:
        return self._written.load(columns) if columns else []

    @cached_property
    def _written(self) -> "_Selection":
        stand_ins = _stand_ins_for(self.build)
        return _Selection(self.build(*stand_ins), stand_ins)


class CompiledUpdate:
    """The same, for a function that gives a queryset, and what to `update` it with."""

    def __init__(self, build: Callable[..., tuple[QuerySet[Any], Mapping[str, Any]]]) -> None:
        self.build = build

    def __call__(self, *values: Value) -> None:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(*self._written.given(values))

    @cached_property
    def _written(self) -> "_Statement":
        rows, changes = self.build(*(stand_ins := _stand_ins_for(self.build)))
        query: Any = rows.query.chain(UpdateQuery)
        query.add_update_values(changes)
        return _Statement(query.get_compiler(DEFAULT_DB_ALIAS), stand_ins)


def _stand_ins_for(build: Callable[..., object]) -> list[object]:
    taken = inspect.signature(build).parameters.values()
    return [
        datetime.fromtimestamp(number, UTC)
        if one.annotation is datetime
        else one.annotation(number)
        for number, one in enumerate(taken, start=_STAND_IN)
    ]


def _as_sent(value: object) -> object:
    if isinstance(value, datetime):
        return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(value)
    return value


class _Statement:
    def __init__(self, compiler: Any, stand_ins: list[object]) -> None:
        self._sql, values = compiler.as_sql()
        sent = [_as_sent(one) for one in stand_ins]
        self._slots = [(one, sent.index(one) if one in sent else None) for one in values]

    def given(self, values: Sequence[object]) -> tuple[str, list[Any]]:
        return self._sql, [
            fixed if at is None else _as_sent(values[at]) for fixed, at in self._slots
        ]


class _Selection:
    def __init__(self, rows: QuerySet[Any, Any], stand_ins: list[object]) -> None:
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.statement = _Statement(compiler, stand_ins)
        self._compiler, selected = compiler, [column for column, *_ in compiler.select]
        self._converters = compiler.get_converters(selected)
        self._model = rows.model if rows.query.default_cols else None
        if self._model:
            self._names = [
                selected[at].target.attname for at in compiler.klass_info["select_fields"]
            ]
            self._joined = get_related_populators(
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )

    def load(self, columns: list[Sequence[Any]]) -> list[Any]:
        rows = self._compiler.apply_converters(columns, self._converters)
        return [self._instance(row) if self._model else tuple(row) for row in rows]

    def _instance(self, row: Sequence[Any]) -> Any:
        assert self._model
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[: len(self._names)])
        for joined in self._joined:
            joined.populate(row, instance)
        return instance


def compiled(build: Callable[[User], QuerySet[Any, Any]]) -> Callable[[User], list[Any]]:
    """For a query that differs only in whose page it is."""

    @Compiled
    def query(user_id: int) -> QuerySet[Any, Any]:
        return build(User(pk=user_id))

    @wraps(build)
    def run(user: User) -> list[Any]:
        return query(user.pk)

    return run

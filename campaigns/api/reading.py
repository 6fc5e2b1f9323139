"""A read is a function that returns a TypedDict, which is its schema. Its docstring is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any, TypeVar, get_type_hints

from django.http import JsonResponse

from campaigns.api.problems import PREFIX
from campaigns.models import Token
from campaigns.moves import Finder, Found, Move, every_move
from campaigns.moves.finding import Route, Row
from campaigns.refusal import Refusal
from campaigns.text import whole_number

Show = TypeVar("Show", bound=Callable[..., Any])
ITEMS_A_PAGE = 100


@dataclass(frozen=True)
class Read:
    route: str
    on: Finder[Any]
    show: Callable[..., Any]
    require: Callable[[Found[Any]], None]
    # What each name in the query means.
    takes: Mapping[str, str]
    # For a list. `show` is then called with each of these that is on the page.
    rows: Callable[[Found[Any]], Any] | None = None

    @property
    def name(self) -> str:
        return self.show.__name__

    @property
    def shape(self) -> Any:
        return get_type_hints(self.show)["return"]

    def answer(self, at: Found[Any], path: str) -> Any:
        self.require(at)
        if self.rows is None:
            return self.show(at)
        page = number_in(at, "page") or 1
        rows = list(self.rows(at)[(page - 1) * ITEMS_A_PAGE : page * ITEMS_A_PAGE + 1])
        onward = at.query.copy()
        onward["page"] = str(page + 1)
        return {
            "items": [self.show(at, row) for row in rows[:ITEMS_A_PAGE]],
            "next": f"{path}?{onward.urlencode()}" if rows[ITEMS_A_PAGE:] else None,
        }


def read(
    where: Route[Row] | Finder[Row],
    *,
    require: Callable[[Found[Row]], None] = lambda at: None,
    takes: Mapping[str, str] | None = None,
    rows: Callable[[Found[Row]], Any] | None = None,
) -> Callable[[Show], Show]:
    """As `GAME / "story"`, or `GAME` for the row itself."""
    on, route = where / "" if isinstance(where, Finder) else where

    def declare(show: Show) -> Show:
        show.read = Read(route, on, show, require, takes or {}, rows)  # type: ignore[attr-defined]
        return show

    return declare


def listing(
    where: Route[Row],
    *,
    rows: Callable[[Found[Row]], Any],
    require: Callable[[Found[Row]], None] = lambda at: None,
    takes: Mapping[str, str] | None = None,
) -> Callable[[Show], Show]:
    """`rows` is a queryset or a list, in a fixed order. The function shows one of them."""
    paged = {**(takes or {}), "page": f"From 1. A page holds {ITEMS_A_PAGE}."}
    return read(where, require=require, takes=paged, rows=rows)


def reads_in(*modules: ModuleType) -> list[Read]:
    """An app's `urls` module lists them as `reads`."""
    declared = (getattr(one, "read", None) for module in modules for one in vars(module).values())
    return [one for one in declared if isinstance(one, Read)]


def as_json(data: object) -> JsonResponse:
    return JsonResponse(data, json_dumps_params={"ensure_ascii": False})


def number_in(at: Found[Any], name: str) -> int | None:
    number = whole_number(sent := at.query.get(name, ""))
    if sent and number is None:
        raise Refusal(f"`{name}` must be a whole number.", code="invalid")
    return number


def moves_on(at: Found[Any], finder: Finder[Row], row: Row) -> dict[str, str]:
    """The address of each move that this token is offered on a row of the same campaign."""
    if at.token and at.token.scope != Token.Scope.PLAY:
        return {}
    there = Found(at.user, at.standing, row, token=at.token)
    return {
        one.name: PREFIX + one.address(row) for one in _moves_by(finder) if one.is_offered(there)
    }


@cache
def _moves_by(finder: Finder[Any]) -> list[Move[Any]]:
    return [move for move in every_move().values() if move.on is finder and move.for_tokens]

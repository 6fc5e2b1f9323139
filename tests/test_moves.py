"""What holds for every declared move."""

import ast
import re
from pathlib import Path

import pytest
from django.urls import resolve

from campaigns.moves import every_move
from tests.addresses import NOBODY, TABLE
from tests.api.calling import MOVE_ROWS
from tests.pages import client_with, soup

ROOT = Path(__file__).parent.parent
PAGES = [address for address, row in TABLE.items() if row[1] == NOBODY and address.endswith("/")]


def test_every_refusal_has_a_code():
    codeless = [
        f"{file.relative_to(ROOT)}:{call.lineno}"
        for app in ("advancement", "campaigns", "joust", "matrix")
        for file in (ROOT / app).rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and (
            place := {"Refusal": 3, "conflict": 2, "forbidden": 2}.get(getattr(call.func, "id", ""))
        )
        and len(call.args) < place
        and "code" not in [keyword.arg for keyword in call.keywords]
    ]
    assert codeless == []


def test_every_address_that_takes_a_form_is_a_declared_move():
    not_moves = (
        "/healthz",
        "/arms/",
        "/waiting/",
        "/unsubscribe/",
        "/count/",
        "/read/",
        "/name/",
        "/stands/{",
    )
    posted_to = {address for address, row in TABLE.items() if row[1] not in (None, NOBODY)}
    routes = {resolve(re.sub(r"\{.*?\}", "1", one).split("?")[0]).route: one for one in posted_to}
    others = [one for route, one in routes.items() if route not in MOVE_ROWS]
    assert [one for one in others if not any(part in one for part in not_moves)] == []
    assert {move.route for move in every_move().values()} == set(MOVE_ROWS)


@pytest.mark.parametrize("address", PAGES)
def test_a_page_shows_a_button_only_where_its_move_is_on_offer(world, db, address):
    cast, things, visitors = world
    for user, cookies in zip([cast.spectator, cast.odo, cast.gm], visitors[2:], strict=True):
        page = soup(client_with(cookies).get(address.format(**things)).content)
        for button in page.select("main a[hx-get], main form[hx-post]"):
            route = resolve(button.get("hx-get", button.get("hx-post")).split("?")[0])
            if move := every_move().get(route.url_name):
                at = move.on.found(user, next(iter(route.kwargs.values()), None))
                assert move.is_offered(at), (user, move.name)


@pytest.mark.parametrize("route", MOVE_ROWS)
def test_a_move_that_a_member_would_be_refused_is_not_on_offer_to_them(world, db, route):
    cast, things, _ = world
    found = resolve(MOVE_ROWS[route].format(**things).split("?")[0])
    statuses = TABLE[MOVE_ROWS[route]][1][2:]
    for user, status in zip([cast.spectator, cast.odo, cast.gm], statuses, strict=True):
        if status in (403, 409):
            at = found.func.on.found(user, next(iter(found.kwargs.values()), None))
            assert not found.func.is_offered(at), user

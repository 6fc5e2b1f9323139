"""The OpenAPI document, held to what the API really does."""

import json
from collections import Counter

import pytest
import requests
import schemathesis
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from campaigns.forms.base import Lines
from tests.addresses import TABLE
from tests.api.calling import ENDPOINTS, MOVE_ROWS, Bot, address_of, good_answers
from tests.api.test_rights import NOT_FOR_TOKENS
from tests.pages import soup, words

OPERATIONS = [
    pytest.param(one, method, id=f"{method} {one.route}")
    for one in ENDPOINTS
    for method, declared in [("GET", one.read), ("POST", one.move)]
    if declared and declared.name not in NOT_FOR_TOKENS
]
MOVES = [one.move for one in ENDPOINTS if one.move and one.move.for_tokens]
EXAMPLES = 4
# What the access table's answers cannot do without, though another's could.
SOMETIMES_NEEDED = {
    "add_action": {"focus"},
    "argue": {"text"},
    "bet": {"bettor"},
    "edit_draft": {"problem", "locations"},
    "house_scoring": {"lance", "unhorse", "helmet"},
    "new_contact": {"name"},
    "new_game": {"problem", "locations"},
    "offer_story": {"ending"},
    "pin_location": {"x", "y"},
    "table": {"text", "new_character"},
    "yield_joust": {"side"},
}


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(Client().get("/api/v1/openapi.json").json())


@pytest.fixture(scope="module")
def bots(world, django_db_blocker):
    with django_db_blocker.unblock():
        return Bot(world[0].odo), Bot(world[0].gm)


@pytest.fixture(scope="module")
def marked_as_required(world, django_db_blocker):
    """The reference page's, by each move's path."""
    with django_db_blocker.unblock():
        page = soup(Client().get("/api/v1/docs"))
    return {
        one.summary.code.text: {
            term.text for term in one.select("dt") if "Required" in term.find_next("dd").text
        }
        for one in page.select("main details")
        if one.select_one(".pill").text == "POST"
    }


def path_of(route):
    return "/api/v1/" + route.replace("<int:pk>", "{pk}").replace("<slug:slug>", "{slug}")


def able(bots, move):
    """The GM's, unless only the player can make this move."""
    return bots[TABLE[MOVE_ROWS[move.route]][1][3:] != (302, 403)]


def undone(call):
    with transaction.atomic():
        reply = call()
        transaction.set_rollback(True)
    return reply


def test_it_is_valid_openapi_with_every_operation_once(schema, db):
    schema.validate()
    paths = schema.raw_schema["paths"].values()
    names = Counter(operation["operationId"] for methods in paths for operation in methods.values())
    assert (len(names), max(names.values())) == (len(OPERATIONS), 1)
    page = words(Client().get("/api/v1/docs"))
    assert "POST /api/v1/arguments/{pk}/strike/" in page
    assert "reason Required string, up to 500 characters" in page
    assert "file binary Send it, and the other fields, as multipart/form-data" in page
    assert ("as earlier gives it" in page, "`" in page) == (True, False)


@pytest.mark.parametrize(("endpoint", "method"), OPERATIONS)
def test_schemathesis_gets_no_500_and_replies_that_fit(world, db, schema, bots, endpoint, method):
    operation, path = schema[path_of(endpoint.route)][method], address_of(endpoint, world[1])
    bot = able(bots, endpoint.move) if method == "POST" else bots[1]

    def check(reply):
        assert reply.status_code < 500
        headers = {name: [value] for name, value in reply.items()}
        sent = requests.Request(method, f"http://testserver/api/v1{path}").prepare()
        answer = schemathesis.Response(reply.status_code, headers, reply.content, sent, 0, False)
        operation.validate_response(answer)

    @seed(1370)
    @settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(operation.as_strategy(mode) for mode in schemathesis.GenerationMode))
    def fuzz(case):
        if method == "GET":
            query = case.query if isinstance(case.query, dict) else {}
            check(bot.client.get(f"/api/v1{path}", {k: str(v) for k, v in query.items()}))
        else:
            body = case.body if isinstance(case.body, bytes) else json.dumps(case.body, default=str)
            check(undone(lambda: bot.post(path, body)))

    fuzz()
    if method == "GET":
        check(bot.get(path))
    else:
        check(undone(lambda: bot.post(path, good_answers(endpoint.move, world[1]))))


@pytest.mark.parametrize("move", MOVES, ids=lambda move: move.name)
def test_a_wrong_type_or_an_unknown_field_is_named(world, db, bots, move):
    path, good = MOVE_ROWS[move.route].format(**world[1]), good_answers(move, world[1])
    for name in ["colour", *move.form.base_fields]:
        reply = able(bots, move).post(path, good | {name: {"a": 1}})
        assert (reply.status_code, name in reply.json()["detail"]) == (400, True), name


@pytest.mark.parametrize("move", MOVES, ids=lambda move: move.name)
def test_a_declared_limit_is_the_services_own(world, db, bots, move):
    path, good = MOVE_ROWS[move.route].format(**world[1]), good_answers(move, world[1])
    for name, field in move.form.base_fields.items():
        if limit := getattr(field, "limit", None):
            text = ["x" * 60_000] if isinstance(field, Lines) else "x" * 60_000
            reply = undone(lambda sent={name: text}: able(bots, move).post(path, good | sent))
            if reply.json().get("code") == "too-long":
                assert f"at most {limit:,} characters" in reply.json()["detail"], name


@pytest.mark.parametrize("move", MOVES, ids=lambda move: move.name)
def test_the_reference_marks_what_a_move_is_refused_without(
    world, db, bots, marked_as_required, move
):
    path, good = MOVE_ROWS[move.route].format(**world[1]), good_answers(move, world[1])

    def status_without(name):
        return undone(lambda: able(bots, move).post(path, good | {name: None})).status_code

    marked = marked_as_required[path_of(move.route)]
    if status_without("key") == 200:
        needed = {name for name in good if status_without(name) == 400}
        assert marked == needed - SOMETIMES_NEEDED.get(move.name, set())
    assert set(move.needs) <= marked

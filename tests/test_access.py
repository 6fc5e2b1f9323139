"""Every address against every kind of visitor."""

import re

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from campaigns.models import Campaign
from tests.addresses import NOBODY, TABLE
from tests.pages import client_with, queries_of, soup


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        yield from routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [route]


# tests/api has the table of these.
API_ROUTES = {route for route in routes() if route.startswith("api/")}
ADMIN_ROUTES = {route for route in routes() if route.startswith(("gm/", "admin/"))}


def attempt(cookies, method, path, data):
    """The status of one request, which must write nothing if it is refused. It is then undone."""
    with transaction.atomic():
        send, answers = getattr(client_with(cookies), method), []
        made = queries_of(lambda: answers.append(send(path, data)))
        transaction.set_rollback(True)
    status = answers[0].status_code
    assert status < 400 or not [sql for sql in made if re.match("INSERT|UPDATE|DELETE", sql)]
    return status


def test_the_table_has_every_address():
    listed = {resolve(re.sub(r"\{.*?\}", "1", path).split("?")[0]).route for path in TABLE}
    assert set(routes()) - ADMIN_ROUTES - API_ROUTES - listed == set()


@pytest.mark.parametrize("visibility", ["private", "public"])
@pytest.mark.parametrize("address", TABLE)
def test_each_visitor_gets_their_due(world, db, address, visibility):
    cast, things, visitors = world
    cast.set_visibility(visibility)
    gets, posts, *form = TABLE[address]
    data = {name: str(value).format(**things) for name, value in (form or [{}])[0].items()}
    for method, expected, sent in [("get", gets, None), ("post", posts, data)]:
        if expected is None:
            continue
        expected = list(expected)
        if visibility == "public":
            # Strangers are as spectators, except that they have no membership and no purse.
            needs_member = method == "post" and address.endswith(("/leave/", "/bets/"))
            for stranger in (0, 1):
                if expected[stranger] == 404:
                    expected[stranger] = 403 if needs_member else expected[2]
        path = address.format(**things)
        # Visibility says what strangers may do. Of the members, the least trusted is enough.
        tried = visitors[: 3 if visibility == "public" else None]
        statuses = [attempt(user, method, path, sent) for user in tried]
        assert statuses == expected[: len(tried)], method


# Addresses that are no part of a campaign's contents, or that end or restore it.
OUTSIDE = ("/profile/", "/waiting/", "/unsubscribe/", "/campaigns/", "/accounts/", "/healthz")
EXITS = ("/leave/", "/archive/", "/restore/", "/picardy/delete/", "/read/", "/sequel/", "/again/")


@pytest.mark.parametrize("address", [path for path in TABLE if not path.startswith(OUTSIDE)])
def test_an_archived_campaign_is_read_as_before_and_takes_no_move(world, db, address):
    _, things, visitors = world
    Campaign.objects.update(archived=True)
    gets, posts, *form = TABLE[address]
    path = address.format(**things)
    if posts == NOBODY and "/prompts/" not in path:
        assert [attempt(user, "get", path, None) for user in visitors] == list(gets)
        for user in visitors[3:]:
            offered = [
                move["hx-get" if move.name == "a" else "action"]
                for move in soup(client_with(user).get(path).content).select(
                    "main a[hx-get], main form[hx-post]"
                )
            ]
            assert [move for move in offered if not move.endswith(EXITS)] == []
    elif posts and not path.endswith(EXITS):
        data = {name: str(value).format(**things) for name, value in (form or [{}])[0].items()}
        assert min(attempt(user, "post", path, data) for user in visitors[3:]) >= 400


@pytest.mark.parametrize("route", sorted(ADMIN_ROUTES))
def test_every_admin_address_turns_away_whoever_it_is_not_for(world, db, route):
    path = "/" + re.sub(r"\(\?P<.*\)|<.*?>", "1", route).rstrip("$")
    for cookies in world[2][: -1 if route.startswith("gm/") else None]:
        # The sign-in pages are in the table, so there is no need to follow.
        page = client_with(cookies).get(path)
        onward = "/accounts/login/|/(gm|admin)/login/" + "|/(gm|admin)/$" * ("logout" in route)
        assert page.status_code == 403 or re.match(onward, page["Location"])

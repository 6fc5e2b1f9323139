"""Every operation against every role and scope."""

import re

import pytest
from django.db import transaction
from django.test import Client

from campaigns.models import Campaign
from tests.addresses import TABLE
from tests.api.calling import ENDPOINTS, MOVE_ROWS, Bot, address_of, good_answers
from tests.factories import MembershipFactory
from tests.pages import client_with, queries_of

READS = [pytest.param(one, id=one.route) for one in ENDPOINTS if one.read]
MOVES = [pytest.param(one, id=one.route) for one in ENDPOINTS if one.move]
NOT_FOR_TOKENS = {
    *("profile", "delete_account", "new_token", "revoke_token", "new_invitation", "invitation"),
    *("watch_link", "switch_stands", "webhook", "change_role", "delete_campaign"),
    *("devices", "remove_device", "renew_calendar", "stop_calendar"),
    *("invite_by_mail", "end_reply_codes", "resume_mail"),
    *("import_campaign", "claim", "renew_claim", "open_scenario"),
}
# Statuses for: outsider, spectator, player, GM. Any other read is for every member.
OWN = (200, 200, 200, 200)
GMS = (404, 403, 403, 200)
READ_BY = {
    **dict.fromkeys(["me", "waiting", "campaigns"], OWN),
    **dict.fromkeys(["invitations", "bans", "guests", "hooks", "prompts", "veto_requests"], GMS),
}


@pytest.fixture(scope="module")
def bots(world, django_db_blocker):
    """For each role in the access table, a token of each sort."""
    cast = world[0]
    people = [cast.outsider, cast.spectator, cast.odo, cast.gm]
    with django_db_blocker.unblock():
        elsewhere = MembershipFactory(user=cast.gm, role="gm").campaign
        return {
            "play": [Bot(user) for user in people],
            "read": [Bot(user, "read") for user in people],
            "here": Bot(cast.gm, campaign=cast.campaign),
            "elsewhere": Bot(cast.gm, campaign=elsewhere),
        }


def status_of(call):
    """A refusal must be a problem with a code, and write nothing. The call is then undone."""
    with transaction.atomic():
        replies = []
        made = queries_of(lambda: replies.append(call()))
        transaction.set_rollback(True)
    [reply] = replies
    if reply.status_code >= 400:
        assert reply["Content-Type"] == "application/problem+json"
        assert reply.json()["code"]
        assert not [sql for sql in made if re.match("(INSERT|UPDATE|DELETE)(?!.*last_used)", sql)]
    return reply.status_code


@pytest.mark.parametrize("endpoint", MOVES)
def test_a_move_answers_each_token_as_its_page_answers_the_owner(world, db, bots, endpoint):
    path, sent = address_of(endpoint, world[1]), good_answers(endpoint.move, world[1])

    def statuses(*some):
        return [status_of(lambda bot=bot: bot.post(path, sent)) for bot in some]

    on_page = [
        200 if status in (204, 302) else status for status in TABLE[MOVE_ROWS[endpoint.route]][1]
    ]
    if endpoint.move.name in NOT_FOR_TOKENS:
        assert statuses(*bots["play"], *bots["read"], bots["here"]) == [403] * 9
        return
    assert statuses(*bots["play"]) == on_page[1:]
    assert statuses(*bots["read"]) == [403] * 4
    for_one = [403, 403] if endpoint.move.name == "new_campaign" else [on_page[-1], 404]
    for_one = [403, 404] if endpoint.move.name == "start_from" else for_one
    assert statuses(bots["here"], bots["elsewhere"]) == for_one


@pytest.mark.parametrize("endpoint", READS)
def test_a_read_answers_each_token_as_its_owner_may_know(world, db, bots, endpoint):
    path = address_of(endpoint, world[1])
    expected = READ_BY.get(endpoint.read.name, (404, 200, 200, 200))
    for scope in ("play", "read"):
        assert [status_of(lambda bot=bot: bot.get(path)) for bot in bots[scope]] == list(expected)
    assert bots["here"].get(path).status_code == 200
    elsewhere = bots["elsewhere"].get(path)
    assert elsewhere.status_code == (200 if expected == OWN else 404)
    assert "Picardy" not in elsewhere.text

    Campaign.objects.update(visibility="public")
    assert bots["read"][0].get(path).status_code == expected[1]


@pytest.mark.parametrize("endpoint", READS)
def test_no_read_holds_a_way_in_an_address_or_anothers_hand(world, db, bots, endpoint):
    things = world[1]
    text = bots["play"][-1].get(address_of(endpoint, things), q="e").text
    secrets = [things["invitation"].token, things["running"].watch_token, "/secret", "@example"]
    secrets += [things["feed"].token, things["device"].token, things["stands"].code]
    assert [one for one in [*secrets, '"QH"', "tty_"] if one in text] == []


def test_without_a_good_token_every_address_is_401_whatever_the_cookies(world, db):
    strangers = [client_with(world[2][-1]), Client(headers={"Authorization": "Bearer tty_wrong"})]
    for endpoint in ENDPOINTS:
        for client in strangers:
            send = client.post if endpoint.move else client.get
            reply = send(f"/api/v1{address_of(endpoint, world[1])}")
            assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Bearer"), endpoint.route

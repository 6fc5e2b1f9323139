"""Calling the API through the test client."""

import re
from types import UnionType
from typing import get_args, get_origin

from django.test import Client
from django.urls import resolve

from campaigns.api.answers import struct_of
from campaigns.api.endpoints import endpoints_for
from campaigns.services.tokens import create_token
from config.urls import site
from tests.addresses import TABLE

ENDPOINTS = endpoints_for(site)
# The access table's row for each move, by its route.
MOVE_ROWS = {
    route.route: address
    for address in reversed(TABLE)
    if hasattr((route := resolve(re.sub(r"\{.*?\}", "1", address).split("?")[0])).func, "service")
}
# The row of the furnished campaign that each kind of address is tried on.
_ROWS = {"games": "game", "sessions": "session", "characters": "character", "knights": "knight"}
_ROWS |= {"jousts": "riding", "tournaments": "running", "actions": "action", "world": "place"}


class Bot:
    def __init__(self, user, scope="play", campaign=None):
        self.token = create_token(actor=user, name="Bot", scope=scope, campaign=campaign)
        headers = {"Authorization": f"Bearer {self.token.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, body=None, /, **fields):
        sent = fields if body is None else body
        return self.client.post(f"/api/v1{path}", sent, content_type="application/json")

    def items(self, path, **query):
        return self.get(path, **query).json()["items"]


def address_of(endpoint, things):
    """Where to try it in the furnished campaign."""
    if endpoint.route in MOVE_ROWS:
        return MOVE_ROWS[endpoint.route].format(**things).split("?")[0]
    row = things.get(_ROWS.get(endpoint.route.partition("/")[0]))
    return "/" + endpoint.route.replace("<slug:slug>", "picardy").replace(
        "<int:pk>", str(row and row.pk)
    )


def good_answers(move, things):
    """What the access table posts to the move's page, in JSON's types."""
    _, _, *form = TABLE[MOVE_ROWS[move.route]]
    types = struct_of(move.form).__annotations__
    return {
        name: _as(get_args(types[name])[0], str(value).format(**things))
        for name, value in (form or [{}])[0].items()
        if name in types
    }


def _as(kind, text):
    kinds = get_args(kind) if isinstance(kind, UnionType) else [kind]
    if get_origin(kinds[0]) is list:
        return [_as(get_args(kinds[0])[0], text)]
    return kinds[0](text)

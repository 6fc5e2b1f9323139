"""Each `compiled` query, wherever it is, against the query that Django would have written."""

import inspect
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from campaigns.compiled import compiled
from campaigns.models import User
from matrix.services.hosting import prompt_players
from matrix.services.vetoes import ask_for_veto

ROOT = Path(__file__).parent.parent
PACKAGES = [file.parent for file in ROOT.glob("*/__init__.py")]


def every_compiled():
    sources = (file for package in PACKAGES for file in sorted(package.rglob("*.py")))
    for file in (file for file in sources if b"compiled" in file.read_bytes()):
        module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
        for one in vars(module).values():
            if inspect.isfunction(one) and one.__code__ is compiled(len).__code__:
                yield pytest.param(one, id=f"{one.__module__}.{one.__name__}")


def asked(call, user):
    """The rows, and each statement with its values."""
    made = []

    def record(execute, sql, values, *more):
        made.append((sql, list(values)))
        return execute(sql, values, *more)

    with connection.execute_wrapper(record):
        return list(call(user)), made


@pytest.mark.parametrize("query", list(every_compiled()))
def test_it_asks_and_finds_what_its_plain_form_does(world, db, query):
    cast, things, _ = world
    ask_for_veto(things["action"], actor=cast.odo, note="Too grim.")
    prompt_players(things["game"], actor=cast.host, addressee=cast.odo, text="And you?")
    assert any(query(user) for user in User.objects.all()), "Furnish a row that it finds."
    # By then, a time that had been written into the statement would be stale.
    with time_machine.travel(timezone.now() + timedelta(days=1), tick=False):
        for user in User.objects.all():
            assert asked(query, user) == asked(query.__wrapped__, user)

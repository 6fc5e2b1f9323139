"""Each compiled query, wherever it is, against the query that Django would have written."""

import inspect
from datetime import datetime, timedelta
from importlib import import_module
from itertools import product
from pathlib import Path

import pytest
import time_machine
from django.apps import apps
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from advancement.services.chronicle import Writing, add_entry
from campaigns.compiled import Compiled, CompiledUpdate, compiled
from campaigns.models import User
from campaigns.notices.waiting import mark_known
from campaigns.world.kinds import ALL_TIME
from joust.services import riding, wagers
from matrix.models import OriginalRules
from matrix.services.hosting import prompt_players
from matrix.services.remarks import add_remark
from matrix.services.vetoes import ask_for_veto
from tests.advancement.moves import Evening
from tests.factories import KnightFactory, MembershipFactory
from tests.joust.moves import deal, friendly, hold, match, ride
from tests.matrix.moves import act, deny, veto

ROOT = Path(__file__).parent.parent
PACKAGES = [file.parent for file in ROOT.glob("*/__init__.py")]
# Where the values of a parameter that is a string can be found.
COLUMNS = {
    "session_key": ("session", "pk"),
    "key": ("receipt", "key"),
    "words": ("action", "denied_gist"),
    "whole": ("action", "denied_gist"),
    "code": ("stands", "code"),
    **dict.fromkeys(["digest", "low", "high"], ("guest", "digest")),
}
TIMES = [ALL_TIME.since, timezone.now(), ALL_TIME.until]
MODELS = {"session": "gamesession", "but_joust": "joust", "entry": "character"}


def every(is_wanted):
    sources = (file for package in PACKAGES for file in sorted(package.rglob("*.py")))
    found = {}
    for file in (file for file in sources if b"campaigns.compiled" in file.read_bytes()):
        module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
        for name, one in vars(module).items():
            if is_wanted(one):
                found.setdefault(one, pytest.param(one, id=f"{module.__name__}.{name}"))
    return list(found.values())


def is_for_a_user(one):
    return inspect.isfunction(one) and one.__code__ is compiled(len).__code__


@pytest.fixture(scope="module")
def played(world):
    """A row for each query to find."""
    cast, things, _ = world
    game, evening = things["game"], Evening(cast)
    ask_for_veto(things["action"], actor=cast.odo, note="Too grim.")
    deny(act(game, cast.odo), cast.aude)
    veto(act(game, cast.aude, "Gore."), cast.host)
    add_remark(game, actor=cast.odo, text="Hm.", key="spent")
    prompt_players(game, actor=cast.host, addressee=cast.odo, text="And you?")
    evening.succeed(cast.aude, "motive")
    evening.fail(cast.odo, "motive")
    add_entry(cast.campaign, actor=cast.gm, writing=Writing("Since.", session=evening.session))
    hold(cast, [KnightFactory(campaign=cast.campaign, rider=cast.aude), things["knight"]])
    tournament = hold(cast, 8)
    wagers.lay_bet(match(tournament, "W1-1"), actor=cast.odo, side=0, stake=5)
    ride(cast, match(tournament, "W1-1"))
    riding.annul_joust(ride(cast, match(tournament, "W1-2")), actor=cast.gm, reason="A misdeal.")
    deal(cast, match(tournament, "W1-3"))
    wagers.set_wagers(cast.campaign, actor=cast.gm, is_open=False)
    for held in (things["pending"], things["waiting"]):
        type(held).objects.filter(pk=held.pk).update(session=evening.session.pk)
    ride(cast, friendly(cast))
    cast.campaign.game_sessions.filter(number=1).update(played_at=timezone.now())
    OriginalRules.objects.create(text="Take turns.")
    cast.odo.save()
    mark_known(cast.odo, {"seen": 0})
    MembershipFactory(user=cast.odo)


def asked(call, *values):
    """The rows, and each statement with its values."""
    made = []

    def record(execute, sql, values, *more):
        made.append((sql, list(values)))
        return execute(sql, values, *more)

    with connection.execute_wrapper(record):
        return list(call(*values)), made


@pytest.mark.parametrize("query", every(is_for_a_user))
def test_it_asks_and_finds_what_its_plain_form_does(played, db, query):
    assert any(query(user) for user in User.objects.all()), "Furnish a row that it finds."
    # By then, a time that had been written into the statement would be stale.
    with time_machine.travel(timezone.now() + timedelta(days=1), tick=False):
        for user in User.objects.all():
            assert asked(query, user) == asked(query.__wrapped__, user)


def values_for(query):
    """Every id for a parameter that is named after a model, and a few values for any other."""
    taken = inspect.signature(query.build).parameters.values()
    others = {one.name: TIMES if one.annotation is datetime else [1, 2, 9] for one in taken}
    models = {model._meta.model_name: model for model in apps.get_models()}
    models["pk"] = query.build(*(values[0] for values in others.values())).model
    for name, values in others.items():
        name = name.removesuffix("_id")
        model, column = COLUMNS.get(name, (MODELS.get(name, name), "pk"))
        rows = model in models and models[model].objects.values_list(column, flat=True)
        yield sorted(set(rows)) if model in models else values


def columns(row):
    """With those of each row that is joined to it."""
    if not isinstance(row, Model):
        return row
    joined = {name: one and one.pk for name, one in row._state.fields_cache.items()}
    return {name: value for name, value in vars(row).items() if name != "_state"} | joined


@pytest.mark.parametrize("query", every(lambda one: isinstance(one, Compiled)))
def test_one_that_takes_ids_does_too(played, db, query):
    fruitful = [values for values in product(*values_for(query)) if query(*values)]
    assert fruitful, "Furnish a row that it finds."
    barren = [
        ALL_TIME.since if isinstance(one, datetime) else type(one)(777) for one in fruitful[0]
    ]
    for values in [*fruitful[:10], barren]:
        (found, made), (plain, plainly_made) = asked(query, *values), asked(query.build, *values)
        assert (list(map(columns, found)), made) == (list(map(columns, plain)), plainly_made)


@pytest.mark.parametrize("update", every(lambda one: isinstance(one, CompiledUpdate)))
def test_an_update_sends_what_its_plain_form_does(db, update):
    values = range(5, 5 + len(inspect.signature(update.build).parameters))
    rows, changes = update.build(*values)
    assert asked(lambda: [update(*values)])[1] == asked(lambda: [rows.update(**changes)])[1]

"""A knight who was given a player's name loses it with their account."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns.models import User
from campaigns.services import members
from campaigns.services.accounts import delete_account
from joust.models import Knight
from joust.services import entries, knights
from joust.services.knights import Particulars
from tests.factories import KnightFactory
from tests.joust.moves import fresh, hold


def call(user, display_name):
    User.objects.filter(pk=user.pk).update(display_name=display_name)
    user.refresh_from_db()


def own_knight(cast, display_name):
    call(cast.odo, display_name)
    tournament = hold(cast, 0, start=False)
    entries.enter_knights(tournament, actor=cast.odo)
    return tournament.entrants.get().knight


def leave_and_go(cast):
    call(cast.odo, "Someone else")
    members.leave_campaign(cast.campaign, actor=cast.odo)
    delete_account(cast.odo, actor=cast.odo)


@pytest.mark.parametrize("name", ["Odo Marsh", "Odo 7", "Taken", "O" * 100], ids=lambda n: n[:9])
@pytest.mark.parametrize("is_from_the_first_release", [False, True])
def test_the_name_goes_though_they_changed_it_and_left_first(cast, name, is_from_the_first_release):
    npc = KnightFactory(campaign=cast.campaign, name="Taken")
    knight = own_knight(cast, name)
    if is_from_the_first_release:
        Knight.objects.update(named_for=None)
        migration = import_module("joust.migrations.0003_find_namesakes")
        migration.find_namesakes(apps, SimpleNamespace(connection=connection))
    version = knight.entries.get().tournament.version
    leave_and_go(cast)
    assert (fresh(knight).name, fresh(npc).name) == ("The Nameless Knight", "Taken")
    assert fresh(knight).arms != knight.arms
    assert knight.entries.get().tournament.version > version


@pytest.mark.parametrize(
    ("renamed", "left"), [("The Red Boar", "The Red Boar"), ("odo marsh 3", "The Nameless Knight")]
)
def test_a_name_of_the_knights_own_stays(cast, renamed, left):
    knight = own_knight(cast, "Odo Marsh")
    call(cast.odo, "Another")
    knights.update_knight(knight, actor=cast.odo, particulars=Particulars(renamed, rider=cast.odo))
    leave_and_go(cast)
    assert fresh(knight).name == left

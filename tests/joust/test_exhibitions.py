"""Stands that a visitor can try alone."""

from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from campaigns import limits
from campaigns.models import Webhook
from campaigns.refusal import Refusal
from joust.models import Guest, Joust, Stands
from joust.queries.purses import purse
from joust.services import exhibitions, timers, wagers
from tests.joust.moves import back, fresh, hold, sit


@pytest.fixture
def lists(cast):
    tournament = hold(cast, 4, start=False)
    exhibitions.start_exhibition(tournament, actor=cast.gm)
    return fresh(tournament)


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


def run_down(clock, lists):
    while fresh(lists).due_at or lists.jousts.exclude(due_at=None):
        clock.shift(timedelta(seconds=5))
        timers.do_due_work()


def bet_and_watch(clock, lists, guest, jousts):
    for _ in range(jousts):
        back(guest, fresh(lists).next_joust, 0, 5)
        run_down(clock, lists)


def ridden(lists):
    return lists.jousts.filter(status="finished").count()


def rows():
    return {model.__name__: model._base_manager.count() for model in apps.get_models()}


def test_each_joust_waits_for_a_bet(clock, lists):
    guest = sit(lists.stands, "Wat")
    assert (guest.nickname, fresh(lists).due_at) == ("Guest 1", None)
    back(guest, lists.next_joust, 0, 20)
    due_at = fresh(lists).due_at
    clock.shift(timedelta(seconds=2))
    back(guest, lists.next_joust, 1, 20)
    assert fresh(lists).due_at == due_at
    run_down(clock, lists)
    assert (ridden(lists), fresh(guest).coins != 100) == (1, True)


def test_a_whole_running_leaves_nothing_behind_once_the_next_begins(cast, clock, lists):
    Webhook.objects.create(campaign=cast.campaign, url="http://127.0.0.1/")
    guest = sit(lists.stands, "Wat")
    before = rows()
    bet_and_watch(clock, lists, guest, 3)
    assert (fresh(lists).status, cast.campaign.chronicle.count()) == ("finished", 0)
    again = sit(lists.stands, "Wat")
    assert (again.coins, fresh(lists).champion, rows()) == (100, None, before)
    bet_and_watch(clock, lists, again, 1)
    assert ridden(lists) == 1


def test_a_newcomer_joins_one_in_play_and_restarts_one_that_is_abandoned(clock, lists):
    bet_and_watch(clock, lists, sit(lists.stands, "Wat"), 1)
    assert (sit(lists.stands, "Tom").nickname, ridden(lists)) == ("Guest 2", 1)
    clock.shift(timedelta(days=1))
    assert (sit(lists.stands, "Meg").nickname, ridden(lists)) == ("Guest 1", 0)


def test_full_stands_are_cleared_but_never_from_under_a_bet(clock, lists, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", 1)
    back(sit(lists.stands, "Wat"), lists.next_joust, 0, 20)
    with pytest.raises(Refusal, match="full"):
        sit(lists.stands, "Tom")
    run_down(clock, lists)
    assert [sit(lists.stands, "Tom")] == list(Guest.objects.all())


def test_a_shut_gate_keeps_the_result(clock, lists):
    bet_and_watch(clock, lists, sit(lists.stands, "Wat"), 3)
    Stands.objects.update(gate_shut=True)
    with pytest.raises(Refusal, match="shut"):
        sit(lists.stands, "Tom")
    assert ridden(lists) == 3


def test_a_members_bet_starts_a_joust_too_and_their_purse_outlasts_a_restart(cast, clock, lists):
    wagers.lay_bet(lists.next_joust, actor=cast.odo, side=0, stake=20)
    run_down(clock, lists)
    coins = purse(cast.campaign, cast.odo)
    clock.shift(timedelta(days=1))
    sit(lists.stands, "Wat")
    assert (ridden(lists), purse(cast.campaign, cast.odo)) == (0, coins)
    assert Joust.objects.get(tournament=None).status == "finished"

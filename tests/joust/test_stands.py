"""S1 to S6, through the services."""

from datetime import timedelta
from random import Random

import pytest
import time_machine
from django.db.models import Sum
from django.utils import timezone

from campaigns import limits
from campaigns.models import Campaign
from campaigns.refusal import Refusal
from joust.models import Guest, GuestRow, Joust
from joust.services import guests, riding, stands, timers, tournaments
from tests.factories import KnightFactory
from tests.joust.moves import (
    FIRST_WINS,
    SCORELESS,
    SECOND_WINS,
    back,
    deal,
    fresh,
    hold,
    match,
    open_stands,
    ride,
    sit,
    withdraw,
)


@pytest.fixture
def lists(cast):
    return hold(cast, 4)


@pytest.fixture
def wat(cast, lists):
    return sit(open_stands(cast, lists), "Wat")


def purse(guest):
    assert guest.ledger.aggregate(total=Sum("amount"))["total"] == fresh(guest).coins
    return fresh(guest).coins


def code_of(move, *args, **kwargs):
    with pytest.raises(Refusal) as refused:
        move(*args, **kwargs)
    return refused.value.code


def annul(cast, joust):
    riding.annul_joust(joust, actor=cast.gm, reason="Misdealt.")


def rule(cast, lists, **rules):
    usual = {"wait": None, "gate_shut": False, "hides_nicknames": False}
    stands.rule_stands(lists, actor=cast.gm, **usual | rules)


@pytest.mark.parametrize(
    ("nickname", "code"),
    [
        *((one, "name-taken") for one in ("wat", " WAT ", "Ｗａｔ", "W\u200dat", "W at")),
        *((one, "empty") for one in ("", "  ", "\u3164", "\u2800\u200d")),
        ("x" * 25, "too-long"),
    ],
)
def test_a_nickname_must_be_seen_short_and_nobody_elses(wat, nickname, code):
    assert code_of(guests.take_seat, wat.stands, digest="other", nickname=nickname) == code


def test_a_browser_has_one_seat_and_the_stands_have_a_limit(wat, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", 1)
    assert guests.take_seat(wat.stands, digest=wat.digest, nickname="Bo") == wat
    assert code_of(sit, wat.stands, "Bo") == "stands-full"


def test_a_guest_has_one_bet_which_they_may_change_until_the_deal(cast, lists, wat):
    joust = match(lists, "W1-1")
    before = fresh(lists).version, fresh(cast.campaign).edition
    back(wat, joust, 1, 100)
    back(wat, joust, 0, 30)
    assert (fresh(lists).version, fresh(cast.campaign).edition) == before
    deal(cast, joust, FIRST_WINS)
    assert code_of(back, wat, joust, 1, 5) == "bets-closed"
    for _ in range(3):
        riding.call_pass(joust, actor=cast.gm)
    assert purse(wat) == 130


def test_a_win_is_paid_at_the_odds_of_the_ranks(cast):
    field = [KnightFactory(campaign=cast.campaign, rank=one) for one in ("normal", "experienced")]
    lists = hold(cast, field, way="rank")
    assert back(sit(open_stands(cast, lists), "Wat"), lists.jousts.get(), 0, 20).payout == 47


@pytest.mark.parametrize(
    ("side", "stake", "code"),
    [
        (2, 5, "unknown-side"),
        (0, 0, "out-of-range"),
        (0, -5, "out-of-range"),
        (0, 101, "purse-too-small"),
    ],
)
def test_an_impossible_bet_is_refused(lists, wat, side, stake, code):
    assert code_of(back, wat, match(lists, "W1-1"), side, stake) == code


def test_only_the_next_joust_takes_bets_and_only_what_is_not_already_staked(cast, lists, wat):
    first, second = match(lists, "W1-1"), match(lists, "W1-2")
    assert code_of(back, wat, second, 0, 5) == "not-next"
    assert code_of(back, wat, hold(cast, 2).jousts.get(), 0, 5) == "unknown-joust"
    back(wat, first, 0, 60)
    deal(cast, first)
    assert code_of(back, wat, second, 0, 41) == "purse-too-small"
    back(wat, second, 0, 40)
    riding.close_to_bets(second, actor=cast.gm)
    assert code_of(back, wat, second, 0, 5) == "bets-closed"


def test_a_late_copy_of_a_bet_does_not_undo_its_change(cast, lists, wat):
    joust = match(lists, "W1-1")
    back(wat, joust, 0, 10, key="a")
    back(wat, joust, 1, 20, key="b")
    deal(cast, joust)
    bet = back(wat, joust, 0, 10, key="a")
    assert (bet.side, bet.stake) == (1, 20)
    assert code_of(back, wat, joust, 0, 11, key="a") == "key-spent"


def test_a_bet_cannot_be_changed_for_ever(lists, wat, monkeypatch):
    monkeypatch.setattr(limits, "CHANGES_OF_A_BET", 1)
    back(wat, match(lists, "W1-1"), 0, 10)
    assert code_of(back, wat, match(lists, "W1-1"), 1, 10) == "too-many-moves"


def test_a_bet_that_reached_the_site_before_the_deal_counts(cast, lists, wat):
    in_time = timezone.now()
    joust = deal(cast, match(lists, "W1-1"))
    assert code_of(back, wat, joust, 0, 5, received_at=timezone.now()) == "bets-closed"
    assert back(wat, joust, 0, 5, received_at=in_time).pk


def test_jousts_are_dealt_one_at_a_time(cast):
    rider = KnightFactory(campaign=cast.campaign, rider=cast.odo)
    lists = hold(cast, [rider, *KnightFactory.create_batch(3, campaign=cast.campaign)], way="rank")
    open_stands(cast, lists)
    assert code_of(tournaments.deal_round, lists, actor=cast.gm) == "one-at-a-time"
    deal(cast, match(lists, "W1-1"))
    assert code_of(deal, cast, match(lists, "W1-2")) == "one-at-a-time"
    assert tournaments.ride_tournament(lists, actor=cast.gm) == 0


def test_the_wait_comes_before_each_deal_and_only_a_new_one_restarts_it(cast, lists, wat):
    with time_machine.travel(start := timezone.now(), tick=False) as clock:
        tournaments.set_pace(lists, actor=cast.gm, pace=2)
        clock.shift(5)
        rule(cast, lists, hides_nicknames=True)
        sit(wat.stands, "Bo")
        assert fresh(lists).due_at == start + timedelta(seconds=20)
        rule(cast, lists, wait=30)
        assert fresh(lists).due_at == start + timedelta(seconds=35)
        # The site was down, and nobody could bet.
        clock.shift(100)
        timers.extend_clocks(Campaign.objects.all())
        assert fresh(lists).due_at == start + timedelta(seconds=135)


def test_a_purse_is_topped_up_only_when_no_bet_is_open(cast, lists, wat):
    first, second = match(lists, "W1-1"), match(lists, "W1-2")
    back(wat, first, 0, 95)
    deal(cast, first, SECOND_WINS)
    back(wat, second, 0, 5)
    for _ in range(3):
        riding.call_pass(first, actor=cast.gm)
    assert purse(wat) == 5
    ride(cast, second, SECOND_WINS)
    assert purse(wat) == 10
    # Without the first loss, the second would have needed no top-up.
    annul(cast, first)
    assert purse(wat) == 95


def test_an_annulment_takes_back_its_top_up_and_tops_up_afresh(cast, lists, wat):
    back(wat, first := match(lists, "W1-1"), 0, 100)
    ride(cast, first, FIRST_WINS)
    back(wat, second := match(lists, "W1-2"), 0, 200)
    ride(cast, second, SECOND_WINS)
    assert purse(wat) == 10
    annul(cast, first)
    assert purse(wat) == 10
    annul(cast, second)
    assert purse(wat) == 100
    assert [row.amount for row in wat.ledger.order_by("pk")] == [
        100,
        100,
        -200,
        10,
        -100,
        100,
        200,
        -110,
    ]


def test_a_walkover_and_a_draw_return_the_stake(cast, lists, wat):
    back(wat, match(lists, "W1-1"), 1, 50)
    withdraw(cast, lists, 1)
    league = hold(cast, 2, "round_robin")
    back(bo := sit(open_stands(cast, league), "Bo"), league.jousts.get(), 0, 50)
    ride(cast, league.jousts.get(), SCORELESS)
    assert [(purse(one), one.bets.get().returned) for one in (wat, bo)] == [(100, 50)] * 2


def test_a_gm_removes_a_guest_shuts_the_gate_and_closes_the_stands(cast, lists, wat):
    joust, bo = match(lists, "W1-1"), sit(wat.stands, "Bo")
    for guest in (wat, bo):
        back(guest, joust, 0, 10)
    stands.remove_guest(wat, actor=cast.gm)
    assert [code_of(back, wat, joust, 0, 5), code_of(sit, wat.stands, "Wat")] == ["removed"] * 2
    assert [bet.guest for bet in joust.guest_bets.all()] == [bo]

    rule(cast, lists, gate_shut=True)
    assert code_of(sit, bo.stands, "Cis") == "gate-shut"
    stands.set_stands(lists, actor=cast.gm, wanted=False)
    assert code_of(back, bo, joust, 0, 5) == "no-stands"
    assert not joust.guest_bets.exists()
    assert open_stands(cast, lists).code == bo.stands.code


def test_all_but_the_ten_are_forgotten_after_thirty_days(cast, lists, wat):
    crowd = [sit(wat.stands, f"Guest {number}") for number in range(24)]
    back(crowd[-1], match(lists, "W1-1"), 0, 50)
    ride(cast, match(lists, "W1-1"))
    tournaments.ride_tournament(lists, actor=cast.gm)
    for days, left in [(29, 25), (31, 10)]:
        with time_machine.travel(timezone.now() + timedelta(days)):
            for _ in range(4):
                timers.do_due_work()
        assert Guest.objects.count() == left
    assert set(Guest.objects.all()) == {wat, *crowd[:8], crowd[-1]}
    assert fresh(wat.stands).forget_at is None


@pytest.mark.parametrize("seed", range(3))
def test_after_any_play_a_purse_is_its_grants_plus_its_settlements(cast, seed):
    chance, lists = Random(seed), hold(cast, 5, "round_robin")
    crowd = [sit(open_stands(cast, lists), name) for name in "ABC"]
    for _ in range(12):
        if (joust := fresh(lists).next_joust) is None:
            break
        for guest in crowd:
            back(guest, joust, chance.randrange(2), chance.choice([5, purse(guest)]))
        ride(cast, joust, chance.choice([FIRST_WINS, SECOND_WINS, SCORELESS]))
        if chance.random() < 0.4:
            annul(cast, chance.choice(lists.jousts.filter(status=Joust.Status.FINISHED)))
        for guest in crowd:
            grants = guest.ledger.exclude(
                kind__in=[GuestRow.Kind.SETTLEMENT, GuestRow.Kind.REVERSAL]
            )
            won = sum(bet.returned - bet.stake for bet in guest.bets.all())
            assert 10 <= purse(guest) == sum(row.amount for row in grants) + won


def test_a_bet_of_winnings_that_are_annulled_is_off(cast, lists, wat):
    back(wat, first := match(lists, "W1-1"), 0, 100)
    ride(cast, first, FIRST_WINS)
    back(wat, match(lists, "W1-2"), 0, 101)
    annul(cast, first)
    assert (purse(wat), wat.bets.filter(returned=None).count()) == (100, 0)

"""Seeding, dealing a round, and an organiser's second thoughts."""

import pytest

from campaigns.notices.waiting import needs_of
from campaigns.refusal import Refusal
from joust.models import Joust, LedgerRow
from joust.services import entries, mending, riding, tournaments, wagers
from tests.factories import KnightFactory
from tests.joust.moves import (
    back,
    coins,
    deal,
    fresh,
    friendly,
    hold,
    match,
    open_stands,
    ride,
    sit,
    withdraw,
)
from tests.pages import client_for, soup, words


def refusal(move, *args, **kwargs):
    with pytest.raises(Refusal) as refused:
        move(*args, **kwargs)
    return refused.value.code


def with_odo(cast, others, *terms, **more):
    npcs = KnightFactory.create_batch(others, campaign=cast.campaign)
    field = [*npcs, KnightFactory(campaign=cast.campaign, rider=cast.odo)]
    return hold(cast, field, *terms, way="rank", **more)


def test_the_form_proposes_the_lot_and_a_script_still_seeds_by_hand(cast):
    gm = client_for(cast.gm)
    form = soup(gm.get("/c/picardy/tournaments/new/"))
    assert form.select_one("[name=seeding] [selected]")["value"] == "lot"
    gm.post("/c/picardy/tournaments/new/", {"name": "T", "format": "single"})
    assert cast.campaign.tournaments.get().seeding == "hand"


def test_an_order_seeds_by_hand_and_keeps_whoever_entered_meanwhile(cast):
    lists = hold(cast, 4, start=False, seeding="lot")
    a, b, c, d = lists.entrants.values_list("pk", flat=True)
    client_for(cast.gm).post(f"/tournaments/{lists.pk}/seeds/", {"entrants": [c, 999999, a, b]})
    assert list(lists.entrants.values_list("pk", "seed")) == [(c, 1), (a, 2), (b, 3), (d, 4)]
    assert fresh(lists).seeding == "hand"


def test_a_rider_is_told_of_their_jousts_and_called_when_next(cast):
    lists = with_odo(cast, 3, "round_robin")
    odo, address = client_for(cast.odo), lists.get_absolute_url()
    assert "You ride next" in words(odo.get(address))
    assert not needs_of(cast.odo)
    open_stands(cast, lists)
    assert [need.sentence for need in needs_of(cast.odo)] == ["You ride next"]
    ride(cast, match(lists, "R1-1"))
    assert "You ride in 2 jousts. You will be called" in words(odo.get(address))
    assert not needs_of(cast.odo)


def test_running_by_itself_proposes_a_clock_that_reaches_the_joust_in_the_lists(cast):
    lists, gm = with_odo(cast, 3), client_for(cast.gm)
    joust, pace = deal(cast, match(lists, "W1-1")), f"/tournaments/{lists.pk}/pace/"
    assert soup(gm.get(pace)).select_one("[name=clock] [selected]")["value"] == "60"
    gm.post(pace, {"pace": 4, "clock": 60})
    assert fresh(joust).due_at
    gm.post(pace, {"pace": 2})
    assert {one.clock for one in lists.jousts.all()} == {60}
    gm.post(pace, {"pace": 2, "clock": ""})
    assert (fresh(lists).clock, fresh(joust).due_at) == (None, None)


def test_a_whole_round_is_dealt_once(cast):
    lists = hold(cast, 6, "round_robin")
    shown = match(lists, "R1-1").pk
    assert tournaments.deal_round(lists, actor=cast.gm, joust_id=shown) == 3
    assert refusal(tournaments.deal_round, lists, actor=cast.gm, joust_id=shown) == "already-dealt"
    assert {one.label for one in lists.jousts.filter(status="riding", pace=3)} == {"Round 1"}
    assert fresh(lists).next_joust == match(lists, "R2-1")


def test_a_substitute_takes_the_seed_and_its_walkovers_and_stakes_come_back(cast):
    lists, new = hold(cast, 4, "round_robin"), KnightFactory(campaign=cast.campaign)
    entrant = lists.entrants.get(seed=1)
    withdraw(cast, lists, 4)
    wagers.lay_bet(match(lists, "R2-1"), actor=cast.odo, side=0, stake=30)
    mending.substitute(entrant, actor=cast.gm, knight_id=new.pk)
    assert [match(lists, f"R{number}-1").first for number in (1, 2, 3)] == [new] * 3
    assert (match(lists, "R1-1").winner_id, coins(cast, cast.odo)) == (new.pk, 100)

    other = lists.entrants.get(seed=2)
    assert refusal(mending.substitute, other, actor=cast.gm, knight_id=new.pk) == "already-entered"
    deal(cast, match(lists, "R2-1"))
    old = entrant.knight_id
    assert refusal(mending.substitute, entrant, actor=cast.gm, knight_id=old) == "has-ridden"


def test_a_start_is_undone_until_something_is_dealt_and_the_ledger_keeps_its_rows(cast):
    lists = hold(cast, 5)
    wagers.lay_bet(match(lists, "W1-2"), actor=cast.odo, side=0, stake=30)
    back(wat := sit(open_stands(cast, lists), "Wat"), match(lists, "W1-2"), 0, 30)
    withdraw(cast, lists, 2)
    mending.undo_start(lists, actor=cast.gm)
    assert (fresh(lists).status, lists.jousts.count()) == ("entries", 0)
    assert list(lists.entrants.values_list("seed", flat=True)) == [1, 2, 3, 4]
    assert (coins(cast, cast.odo), wat.bets.get().returned) == (100, 30)

    tournaments.start_tournament(lists, actor=cast.gm)
    mending.undo_start(lists, actor=cast.gm)
    entries.delete_tournament(lists, actor=cast.gm)
    assert [row.amount for row in LedgerRow.objects.order_by("pk")] == [100, -30, 30]

    riding.annul_joust(
        deal(cast, match(again := hold(cast, 2), "W1-1")), actor=cast.gm, reason="No."
    )
    assert refusal(mending.undo_start, again, actor=cast.gm) == "already-dealt"


def enter(cast, joust, *passes):
    for cards in passes:
        riding.enter_cards(joust, actor=cast.gm, cards=tuple(cards.split()))


def test_the_pass_that_ended_a_joust_is_corrected_with_the_same_bets(cast):
    lists = hold(cast, 2, way="real")
    wagers.lay_bet(joust := lists.jousts.get(), actor=cast.odo, side=1, stake=100)
    back(wat := sit(open_stands(cast, lists), "Wat"), joust, 1, 100)
    enter(cast, deal(cast, joust), "2C 3C", "2D 3D", "KH 9C")
    assert (fresh(lists).champion, coins(cast, cast.odo), fresh(wat).coins) == (joust.first, 0, 10)

    again = riding.correct_last_pass(joust, actor=cast.gm)
    assert (fresh(joust).status, fresh(lists).status) == ("annulled", "running")
    assert (match(lists, "W1-1"), len(again.passes)) == (again, 2)
    enter(cast, again, "9C KH")
    assert (fresh(lists).champion, coins(cast, cast.odo), fresh(wat).coins) == (
        joust.second,
        200,
        200,
    )
    assert sum(horse.count for horse in joust.first.horses_won.all()) == 0
    assert refusal(riding.correct_last_pass, joust, actor=cast.gm) == "nothing-to-correct"


def test_a_correction_waits_for_what_depends_on_it_and_suits_a_friendly_too(cast):
    lists = hold(cast, 3, way="real")
    enter(cast, first := deal(cast, match(lists, "W1-2")), "2C 3C", "2D 3D", "KH 9C")
    deal(cast, match(lists, "W2-1"))
    assert refusal(riding.correct_last_pass, first, actor=cast.gm) == "has-dependents"

    enter(cast, joust := deal(cast, friendly(cast, way="real")), "2C 3C", "2D 3D", "2H 3H")
    page = client_for(cast.gm).post(f"/jousts/{joust.pk}/correct/")
    assert page.url == Joust.objects.filter(status="riding").latest("pk").get_absolute_url()


def test_the_jousts_page_shows_players_knights_first_and_some_npcs(cast):
    KnightFactory.create_batch(9, campaign=cast.campaign)
    KnightFactory(campaign=cast.campaign, name="Zed", rider=cast.aude)
    KnightFactory(campaign=cast.campaign, name="Zoe", rider=cast.odo)
    names = [
        one.text
        for one in soup(client_for(cast.odo).get("/c/picardy/jousts/")).select(".roster .name")
    ]
    assert (names[:2], len(names)) == (["Zoe", "Zed"], 8)

import logging
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.services.members import leave_campaign
from joust.models import Joust
from joust.queries.knights import record_of
from joust.services import friendlies, knights, riding, timers, tournaments
from joust.services.knights import Particulars
from tests.factories import CharacterFactory, KnightFactory
from tests.joust.moves import SCORELESS, deal, fresh, friendly, hold, match, ride
from tests.pages import refused

# By rank, between two normal knights: each draws four, and loses the 2.
HANDS = "KH 9H 4H 2H QS 8S 3S 2S"


@pytest.fixture
def duel(cast):
    riders = [KnightFactory(campaign=cast.campaign, rider=user) for user in (cast.odo, cast.aude)]
    return deal(cast, friendly(cast, *riders, clock=60), HANDS)


@pytest.fixture
def wait(time_machine):
    def pass_time(seconds):
        time_machine.move_to(timezone.now() + timedelta(seconds=seconds))
        timers.do_due_work()

    return pass_time


def cards(joust):
    return [" ".join(one["cards"]) for one in fresh(joust).passes]


def test_j12_j13_choices_are_final_turn_together_and_the_last_card_plays_itself(cast, duel, wait):
    riding.play_card(duel, actor=cast.odo, card="4H")
    assert cards(duel) == []
    with refused("A choice is final"):
        riding.play_card(duel, actor=cast.odo, card="KH")
    for card in ("2S", "KH"):
        with refused("not in your hand"):
            riding.play_card(duel, actor=cast.aude, card=card)
    with refused("Only a knight's rider"):
        riding.play_card(duel, actor=cast.gm, card="QS")
    for rider, card in [(cast.aude, "QS"), (cast.aude, "8S"), (cast.odo, "KH")]:
        riding.play_card(duel, actor=rider, card=card)
    wait(4)
    assert cards(duel) == ["4H QS", "KH 8S", "9H 3S"]
    assert (fresh(duel).winner_id, fresh(duel).passes[2]["late"]) == (duel.first_id, [])


def test_j13_no_hand_is_logged(cast, caplog):
    caplog.set_level(logging.DEBUG)
    own = KnightFactory(campaign=cast.campaign, rider=cast.odo)
    joust = deal(cast, friendly(cast, own), HANDS)
    riding.play_card(joust, actor=cast.odo, card="4H")
    assert [card for card in ("KH", "9H", "2H", "8S", "3S", "2S") if card in caplog.text] == []


def test_j14_the_site_plays_a_hand_in_the_order_that_chance_drew_it(cast):
    joust = ride(cast, friendly(cast), "9H KH 4H 2H 8S 2S 3S QS")
    assert cards(joust) == ["9H 8S", "KH 3S", "4H QS"]


@pytest.mark.parametrize("dealer", ["caller", "one tap", "pace"])
def test_every_joust_is_dealt_from_one_freshly_shuffled_deck(cast, wait, dealer):
    decks = []
    for _ in range(2):
        tournament = hold(cast, 2)
        if dealer == "caller":
            riding.deal_joust(match(tournament, "W1-1"), actor=cast.gm)
        elif dealer == "one tap":
            tournaments.ride_tournament(tournament, actor=cast.gm)
        else:
            tournaments.set_pace(tournament, actor=cast.gm, pace=1)
            wait(4)
        dealt = match(tournament, "W1-1").deal
        decks.append([*dealt["hands"][0], *dealt["hands"][1], *dealt["deck"]])
    assert [len(set(deck)) for deck in decks] == [len(deck) for deck in decks]
    assert decks[0][:20] != decks[1][:20]


def test_j15_the_clock_plays_for_a_late_rider_and_their_tap_does_not_slip_into_the_next_pass(
    cast, duel, wait
):
    riding.play_card(duel, actor=cast.odo, card="9H")
    wait(55)
    assert cards(duel) == []
    wait(6)
    assert fresh(duel).passes == [{"cards": ["9H", "QS"], "late": [1]}]
    with refused("Pass 1 has already been ridden"):
        riding.play_card(duel, actor=cast.aude, card="8S", number=1)
    riding.call_pass(duel, actor=cast.gm)
    assert fresh(duel).passes[1]["late"] == [0, 1]


def test_j15_a_tournaments_clock_runs_in_its_jousts(cast, wait):
    field = [KnightFactory(campaign=cast.campaign, rider=user) for user in (cast.odo, None)]
    joust = deal(cast, match(hold(cast, field, way="rank", clock=60), "W1-1"))
    wait(61)
    assert [one["late"] for one in fresh(joust).passes] == [[0]]


def test_nobody_is_late_for_the_time_that_the_site_was_down(duel, time_machine, wait):
    time_machine.move_to(timezone.now() + timedelta(hours=1))
    timers.extend_clocks(Campaign.objects.all())
    wait(55)
    assert cards(duel) == []


def test_whoever_started_it_calls_the_passes_or_lets_them_run(cast, wait):
    joust = friendly(cast, actor=cast.odo, way="quick")
    with refused("Only whoever started"):
        riding.deal_joust(joust, actor=cast.aude)
    riding.deal_joust(joust, actor=cast.odo, by_hand=True)
    wait(60)
    riding.call_pass(joust, actor=cast.odo)
    riding.let_run(joust, actor=cast.odo)
    wait(4)
    assert len(cards(joust)) == 2


def test_only_a_gm_hurries_a_rider(cast):
    rider = KnightFactory(campaign=cast.campaign, rider=cast.aude)
    joust = deal(cast, friendly(cast, rider, actor=cast.odo))
    with refused("Only a GM can play a card"):
        riding.call_pass(joust, actor=cast.odo)


def test_another_players_knight_rides_only_once_they_accept_with_the_rank_of_that_moment(cast):
    owned = KnightFactory(campaign=cast.campaign, character=CharacterFactory(owner=cast.aude))
    joust = friendlies.start_friendly(
        cast.campaign, actor=cast.odo, first_id=None, second_id=owned.pk
    )
    assert (joust.first.name, joust.first.rider) == ("odo", cast.odo)
    with refused("not been accepted"):
        riding.deal_joust(joust, actor=cast.odo)
    with refused("not waiting for you"):
        friendlies.accept_challenge(joust, actor=cast.gm)
    knights.update_knight(joust.first, actor=cast.gm, particulars=Particulars("A", "experienced"))
    friendlies.accept_challenge(joust, actor=cast.aude)
    knights.update_knight(joust.first, actor=cast.gm, particulars=Particulars("A", "non_fighter"))
    assert fresh(joust).ranks == ("experienced", "normal")


def test_a_gms_challenge_also_waits_for_each_player_to_accept(cast):
    his, hers = (KnightFactory(campaign=cast.campaign, rider=one) for one in (cast.odo, cast.aude))
    joust = friendlies.start_friendly(
        cast.campaign, actor=cast.gm, first_id=his.pk, second_id=hers.pk
    )
    statuses = []
    for player in (cast.odo, cast.aude):
        friendlies.accept_challenge(joust, actor=player)
        statuses.append(fresh(joust).status)
    assert statuses == ["challenged", "pending"]


def test_the_riders_are_fixed_when_bets_open(cast):
    knight = KnightFactory(campaign=cast.campaign, rider=cast.odo)
    joust = friendly(cast, knight)
    knights.update_knight(knight, actor=cast.gm, particulars=Particulars("A", rider=cast.aude))
    assert deal(cast, joust).rider_ids == (cast.odo.pk, None)


def test_j14_one_person_never_rides_both_sides(cast):
    both = KnightFactory.create_batch(2, campaign=cast.campaign, rider=cast.gm)
    assert friendly(cast, *both).rider_ids == (cast.gm.pk, None)


def test_the_site_takes_over_from_a_rider_who_leaves(cast, duel, wait):
    riding.play_card(duel, actor=cast.odo, card="9H")
    leave_campaign(cast.campaign, actor=cast.aude)
    wait(4)
    assert (cards(duel), fresh(duel.second).rider) == (["9H QS"], None)


def test_j11_a_friendly_can_be_drawn_and_a_knockout_goes_on_even_through_a_reshuffle(cast):
    assert ride(cast, friendly(cast, way="quick"), SCORELESS).winner_id is None
    final = ride(cast, match(hold(cast, 2), "W1-1"), f"{SCORELESS} 5C 5D 7H JH")
    assert (cards(final)[3:], final.winner_id) == (["5C 5D", "7H JH"], final.second_id)
    assert record_of(final.second)["horses_won"] == 1

    joust = deal(cast, match(hold(cast, 2), "W1-1"), SCORELESS)
    Joust.objects.filter(pk=joust.pk).update(deal=joust.deal | {"deck": ["5C"]})
    for _ in range(4):
        riding.call_pass(joust, actor=cast.gm)
    assert len(fresh(joust).deal["deck"]) == 50


def test_real_cards_are_entered_by_a_gm_from_one_deck(cast):
    with refused("Only a GM starts"):
        friendly(cast, actor=cast.odo, way="real")
    joust = deal(cast, friendly(cast, way="real"))
    riding.enter_cards(joust, actor=cast.gm, cards=("ah", "10s"))
    for pair in [("AH", "2C"), ("2C", "2C")]:
        with refused("cannot be shown twice"):
            riding.enter_cards(joust, actor=cast.gm, cards=pair)
    with refused("a GM enters each pass"):
        riding.call_pass(joust, actor=cast.gm)
    assert (cards(joust), fresh(joust).first_points) == (["AH 10S"], 3)


def test_j10_a_knights_record_counts_jousts_and_horses(cast):
    joust = ride(cast, friendly(cast, way="quick"))
    wanted = ("won", "lost", "horses_won", "horses_lost")
    assert [[record_of(one)[name] for name in wanted] for one in joust.knights] == [
        [1, 0, 1, 0],
        [0, 1, 0, 1],
    ]
    with refused("cannot be deleted"):
        knights.delete_knight(joust.first, actor=cast.gm)


def test_a_player_keeps_their_own_knight_and_a_gm_sets_ranks_and_riders(cast):
    own = knights.create_knight(
        cast.campaign, actor=cast.odo, particulars=Particulars("Guy", rider=cast.odo)
    )
    for actor, change, reason in [
        (cast.aude, {}, "whoever rides Guy"),
        (cast.odo, {"rank": "experienced"}, "Only a GM can change"),
        (cast.odo, {"rider": cast.aude}, "Only a GM can hand"),
        (cast.odo, {"character": CharacterFactory(campaign=cast.campaign)}, "someone else's"),
        (cast.gm, {"rider": cast.spectator}, "A rider must be a player"),
    ]:
        with refused(reason):
            knights.update_knight(
                own, actor=actor, particulars=Particulars("Guy", **{"rider": cast.odo} | change)
            )
    with refused("already a knight named"):
        knights.create_knight(cast.campaign, actor=cast.gm, particulars=Particulars(" GUY"))


def test_a_generated_field_all_differ_in_name_and_arms(cast):
    for _ in range(2):
        knights.generate_knights(cast.campaign, actor=cast.gm, number=64)
    names, arms = zip(*cast.campaign.knights.values_list("name", "arms"), strict=True)
    assert len(set(names)) == len(set(arms)) == 128

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from campaigns.refusal import Refusal
from joust.models import Horse
from joust.services import entries, knights, riding, timers, tournaments, wagers
from joust.services.knights import Particulars
from tests.factories import KnightFactory
from tests.joust.moves import (
    FIRST_WINS,
    SECOND_WINS,
    coins,
    deal,
    fresh,
    hold,
    match,
    places,
    ride,
    withdraw,
)
from tests.pages import refused


def seeded(tournament):
    return [entrant.knight for entrant in tournament.entrants.all()]


def annul(cast, joust):
    riding.annul_joust(joust, actor=cast.gm, reason="A misdeal.")


@pytest.mark.parametrize(
    ("size", "form", "reason"), [(33, "round_robin", "32"), (129, "double", "128")]
)
def test_t1_a_field_has_a_largest_size(cast, size, form, reason):
    with refused(f"at most {reason} knights"):
        hold(cast, size, form)


def test_t1_a_field_has_two_different_knights_of_this_campaign(cast):
    knight = KnightFactory(campaign=cast.campaign)
    for field, reason in [
        ([knight], "at least 2"),
        ([knight] * 2, "only once"),
        ([KnightFactory()], "this campaign"),
    ]:
        with refused(reason):
            hold(cast, field)


def test_t1_a_tournament_is_ridden_by_rank_unless_the_gm_says_otherwise(cast):
    terms = entries.Terms("The Tourney")
    assert entries.create_tournament(cast.campaign, actor=cast.gm, terms=terms).way == "rank"


def test_t1_third_place_is_jousted_for_if_the_gm_asks(cast):
    tournament = hold(cast, 4, third_place=True)
    assert tournaments.ride_tournament(tournament, actor=cast.gm) == 4
    assert sorted(places(tournament)) == [1, 2, 3, 4]


def test_t2_seeding_by_hand_by_rank_and_by_lot(cast):
    ranks = ["normal", "non_fighter", "experienced", "normal"]
    a, b, c, d = field = [KnightFactory(campaign=cast.campaign, rank=rank) for rank in ranks]
    by_hand = hold(cast, field, start=False)
    entries.reseed(by_hand.entrants.get(seed=4), actor=cast.gm, seed=2)
    withdraw(cast, by_hand, seed=1)
    assert list(by_hand.entrants.values_list("seed", "knight")) == [(1, d.pk), (2, b.pk), (3, c.pk)]
    assert seeded(hold(cast, field, seeding="rank")) == [c, a, d, b]
    crowd = KnightFactory.create_batch(20, campaign=cast.campaign)
    drawn = seeded(hold(cast, crowd, seeding="lot"))
    assert drawn != crowd
    assert set(drawn) == set(crowd)


def test_players_enter_their_own_knights_while_the_gm_allows_it(cast):
    tournament = hold(cast, 2, start=False)
    entries.enter_knights(tournament, actor=cast.odo)
    with refused("whoever rides"):
        entries.enter_knights(
            tournament, actor=cast.aude, knight_ids=[KnightFactory(campaign=cast.campaign).pk]
        )
    with refused("Only a GM enters"):
        entries.enter_knights(hold(cast, 0, start=False, players_may_enter=False), actor=cast.odo)
    entries.fill_field(tournament, actor=cast.gm, size=7)
    tournaments.start_tournament(tournament, actor=cast.gm)
    assert [knight.rider for knight in seeded(tournament)] == [None, None, cast.odo, *[None] * 4]
    with refused("has started"):
        entries.enter_knights(tournament, actor=cast.aude)


@pytest.mark.parametrize("size", [2, 5, 7])
def test_a_double_elimination_finishes_unaided_though_a_bye_meets_a_bye(cast, size):
    tournament = hold(cast, size, "double", way="rank")
    assert tournaments.ride_tournament(tournament, actor=cast.gm) in (2 * size - 2, 2 * size - 1)
    assert fresh(tournament).champion == tournament.entrants.get(place=1).knight


def test_t8_one_tap_rides_until_only_jousts_that_need_a_player_are_left(cast):
    field = KnightFactory.create_batch(8, campaign=cast.campaign)
    knights.update_knight(field[0], actor=cast.gm, particulars=Particulars("Odo", rider=cast.odo))
    tournament = hold(cast, field, way="rank")
    assert tournament.jousts.filter(status="pending").count() == 4
    assert tournaments.ride_tournament(tournament, actor=cast.gm) == 4
    assert [joust.match for joust in tournament.jousts.filter(status="pending")] == ["W1-1"]


def test_t8_it_runs_by_itself_pauses_for_a_player_and_stops_when_told(cast, time_machine):
    def wait(ticks):
        for _ in range(ticks):
            time_machine.move_to(timezone.now() + timedelta(seconds=7))
            timers.do_due_work()
        return list(tournament.jousts.order_by("pk").values_list("status", flat=True))

    field = KnightFactory.create_batch(4, campaign=cast.campaign)
    knights.update_knight(field[1], actor=cast.gm, particulars=Particulars("Odo", rider=cast.odo))
    tournament = hold(cast, field, way="rank")
    tournaments.set_pace(tournament, actor=cast.gm, pace=2)
    assert wait(30) == ["finished", "riding"]
    for _ in range(2):
        joust = match(tournament, "W1-2")
        riding.play_card(joust, actor=cast.odo, card=joust.cards_left(0)[0])
    tournaments.set_pace(tournament, actor=cast.gm, pace=None)
    assert wait(30) == ["finished", "finished", "pending"]


def test_t8_no_other_joust_is_dealt_while_a_player_is_choosing(cast, time_machine):
    field = [KnightFactory(campaign=cast.campaign, rider=user) for user in (cast.odo, *[None] * 3)]
    tournament = hold(cast, field, way="rank")
    tournaments.set_pace(tournament, actor=cast.gm, pace=1)
    for _ in range(3):
        time_machine.move_to(timezone.now() + timedelta(seconds=10))
        timers.do_due_work()
    assert [match(tournament, key).status for key in ("W1-1", "W1-2")] == ["riding", "pending"]


def test_t8_one_tap_leaves_real_cards_to_the_gm(cast):
    assert tournaments.ride_tournament(hold(cast, 2, way="real"), actor=cast.gm) == 0


def test_t8_passes_come_at_the_pace_that_the_gm_set(cast, time_machine):
    tournament, ridden = hold(cast, 2), []
    time_machine.move_to(timezone.now(), tick=False)
    tournaments.set_pace(tournament, actor=cast.gm, pace=10)
    for seconds in (30, 9, 1):
        time_machine.shift(seconds)
        timers.do_due_work()
        ridden.append(len(match(tournament, "W1-1").passes))
    assert ridden == [0, 0, 1]


def test_t6_a_knight_who_leaves_a_round_robin_gives_each_opponent_a_walkover(cast):
    tournament = hold(cast, 3, "round_robin")
    first, _, third = seeded(tournament)
    withdraw(cast, tournament, seed=2)
    winners = [joust.winner_id for joust in tournament.jousts.filter(status="walkover")]
    assert sorted(winners) == [first.pk, third.pk]


def test_t6_withdrawing_both_knights_of_the_winners_final_stalls_nothing(cast):
    tournament = hold(cast, 3, "double")
    ride(cast, match(tournament, "W1-2"))
    ride(cast, match(tournament, "W2-1"))
    for seed in (1, 2):
        withdraw(cast, tournament, seed)
    assert (fresh(tournament).status, places(tournament)) == ("finished", [2, 3, 1])


def test_renaming_a_knight_mid_tournament_changes_no_result(cast):
    tournament = hold(cast, 4)
    semi = ride(cast, match(tournament, "W1-1"))
    knights.update_knight(semi.first, actor=cast.gm, particulars=Particulars("Zed"))
    ride(cast, match(tournament, "W1-2"))
    ride(cast, match(tournament, "W2-1"))
    assert (match(tournament, "W1-1"), places(tournament)) == (semi, [1, 2, 3, 3])


def test_t6_withdrawing_an_unbeaten_knight_once_gives_every_walkover(cast):
    tournament = hold(cast, 4, "double")
    ride(cast, match(tournament, "W1-1"))
    withdraw(cast, tournament, seed=1)
    tournaments.ride_tournament(tournament, actor=cast.gm)
    assert tournament.jousts.filter(status="walkover").count() == 2
    assert (places(tournament)[0], sorted(places(tournament))) == (3, [1, 2, 3, 4])


def test_t6_withdrawing_one_finalist_places_everyone_so_the_other_is_too_late(cast):
    tournament = hold(cast, 2, "double")
    ride(cast, match(tournament, "W1-1"))
    withdraw(cast, tournament, seed=1)
    with refused("has finished"):
        withdraw(cast, tournament, seed=2)
    assert (fresh(tournament).status, places(tournament)) == ("finished", [2, 1])
    assert not tournament.entrants.get(seed=2).withdrawn


def test_t7_later_jousts_are_annulled_first_and_the_match_is_ridden_again(cast):
    tournament = hold(cast, 4)
    semi = ride(cast, match(tournament, "W1-1"))
    ride(cast, match(tournament, "W1-2"))
    final = ride(cast, match(tournament, "W2-1"))
    with refused("Annul that first"):
        annul(cast, semi)
    annul(cast, final)
    assert (fresh(tournament).champion, places(tournament)) == (None, [None] * 4)
    wagers.lay_bet(match(tournament, "W2-1"), actor=cast.odo, side=0, stake=50)
    annul(cast, semi)
    assert coins(cast, cast.odo) == 100
    ride(cast, match(tournament, "W1-1"), SECOND_WINS)
    ride(cast, match(tournament, "W2-1"))
    assert places(tournament) == [3, 2, 3, 1]


def test_t7_a_later_joust_is_in_the_way_as_soon_as_it_is_dealt(cast):
    tournament = hold(cast, 3)
    semi = ride(cast, match(tournament, "W1-2"))
    deal(cast, match(tournament, "W2-1"))
    with refused("Annul that first"):
        annul(cast, semi)


@pytest.mark.parametrize("form", ["single", "double", "round_robin"])
@pytest.mark.parametrize("size", [2, 3, 5, 7, 9])
def test_random_bets_withdrawals_and_annulments_never_stall_or_lose_a_coin(cast, form, size):
    chance, tournament = Random(f"{form} {size}"), hold(cast, size, form, third_place=True)
    for _ in range(3 * size):
        move, jousts = chance.random(), tournament.jousts.order_by("pk")
        if move < 0.1 and fresh(tournament).status == "running":
            withdraw(cast, tournament, chance.randint(1, size))
        elif move < 0.35 and (ridden := list(jousts.filter(status="finished"))):
            with suppress(Refusal):
                annul(cast, chance.choice(ridden))
        elif pending := list(jousts.filter(status="pending")):
            wagers.lay_bet(pending[-1], actor=cast.odo, side=0, stake=1)
            ride(cast, chance.choice(pending), chance.choice([SECOND_WINS, "KH KD 9H 7C 8C 2C"]))
    tournaments.ride_tournament(tournament, actor=cast.gm)

    assert fresh(tournament).status == "finished"
    assert None not in places(tournament)
    stood = tournament.jousts.filter(status="finished")
    won = sum({0: 1, 1: -1, None: 0}[joust.winning_side] * joust.bets.count() for joust in stood)
    assert coins(cast, cast.odo) == 100 + won
    assert sum(horse.count for horse in Horse.objects.all()) == sum(
        len(j.score.horses) for j in stood
    )


def test_t7_a_joust_closed_to_bets_stays_closed_when_the_same_knights_ride_again(cast):
    tournament = hold(cast, 4)
    riding.close_to_bets(match(tournament, "W1-1"), actor=cast.gm)
    ride(cast, match(tournament, "W1-2"))
    semi = ride(cast, match(tournament, "W1-1"))
    riding.close_to_bets(match(tournament, "W2-1"), actor=cast.gm)
    for cards, final_takes_bets in [(FIRST_WINS, False), (SECOND_WINS, True)]:
        annul(cast, semi)
        assert not match(tournament, "W1-1").takes_bets
        semi = ride(cast, match(tournament, "W1-1"), cards)
        assert match(tournament, "W2-1").takes_bets == final_takes_bets

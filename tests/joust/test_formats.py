"""Swiss, groups and house scoring, through the services and the pages."""

import csv
from itertools import chain
from random import Random

import pytest
from django.db import connection

from campaigns.refusal import Refusal
from joust.models import Joust, Tournament
from joust.queries.annal import result_of
from joust.queries.draws import draw_of
from joust.rules import swiss
from joust.rules.passes import UNHORSING_FIRST, Scoring
from joust.services import friendlies, mending, riding, timers, tournaments, wagers
from joust.services.scoring import set_scoring
from tests.factories import KnightFactory
from tests.joust.moves import (
    FIRST_WINS,
    SCORELESS,
    SECOND_WINS,
    back,
    deal,
    fresh,
    friendly,
    hold,
    match,
    open_stands,
    places,
    ride,
    sit,
    withdraw,
)
from tests.pages import client_for, soup, words


def ride_all(cast, lists):
    return tournaments.ride_tournament(lists, actor=cast.gm)


def annul(cast, joust):
    riding.annul_joust(joust, actor=cast.gm, reason="Misdealt.")


def ride_pending(cast, lists, cards=FIRST_WINS):
    for joust in list(lists.jousts.filter(status="pending")):
        ride(cast, joust, cards)


def test_a_swiss_pairs_each_round_as_the_last_ends_and_stores_it(cast):
    lists = hold(cast, 5, "swiss")
    ride_pending(cast, lists)
    assert fresh(lists).pairings[0] == [[1, 3], [2, 4], [5, 0]]
    assert fresh(lists).pairings[1][-1] == [4, 0]
    assert ride(cast, match(lists, "S2-1"), SCORELESS).winning_side is None
    assert (ride_all(cast, lists), fresh(lists).status) == (3, "finished")
    assert sorted(places(lists)) == [1, 2, 3, 4, 5]


def test_the_matching_runs_outside_the_lock_and_the_clock_makes_up_for_a_crash(cast, monkeypatch):
    lists, depths, pair = hold(cast, 4, "swiss"), [], swiss.pair

    def crash(position):
        depths.append(len(connection.savepoint_ids))
        raise MemoryError

    monkeypatch.setattr(swiss, "pair", crash)
    with pytest.raises(MemoryError):
        ride_all(cast, lists)
    assert depths == [len(connection.savepoint_ids)]
    monkeypatch.setattr(swiss, "pair", pair)
    timers.do_due_work()
    assert lists.jousts.filter(status="pending", label="Round 2").count() == 2


def test_a_pairing_is_dropped_if_the_round_changed_while_it_was_worked_out(cast, monkeypatch):
    lists, pair = hold(cast, 4, "swiss"), swiss.pair

    def meddle(position):
        annul(cast, match(lists, "S1-1"))
        return pair(position)

    monkeypatch.setattr(swiss, "pair", meddle)
    ride_pending(cast, lists)
    assert (len(fresh(lists).pairings), match(lists, "S1-1").status) == (1, "pending")


@pytest.mark.parametrize(
    ("form", "key", "later"), [("swiss", "S1-1", "S2-1"), ("groups", "GA1-1", "W1-1")]
)
def test_an_annulment_discards_later_pairings_unless_one_is_dealt(cast, form, key, later):
    lists = hold(cast, 6, form)
    ride_pending(cast, lists)
    before, following = fresh(lists).pairings, match(lists, later)
    wagers.lay_bet(following, actor=cast.odo, side=0, stake=10)
    annul(cast, match(lists, key))
    assert (fresh(lists).pairings, fresh(following).status) == (before[:-1], "cancelled")
    assert following.bets.get().returned == 10

    ride(cast, match(lists, key), SECOND_WINS)
    deal(cast, match(lists, later))
    with pytest.raises(Refusal, match="Annul that first"):
        annul(cast, match(lists, key))


def test_a_swiss_ends_early_when_one_knight_is_left(cast):
    lists = hold(cast, 4, "swiss")
    for seed in (1, 2, 3):
        withdraw(cast, lists, seed)
    assert (fresh(lists).status, places(lists)[3]) == ("finished", 1)


def test_groups_lead_to_a_knockout_that_a_later_withdrawal_does_not_redraw(cast):
    lists = hold(cast, 8, "groups", groups=2, advance=2, third_place=True)
    assert tournaments.deal_round(lists, actor=cast.gm) == 4
    for joust in lists.jousts.filter(status="riding"):
        annul(cast, joust)
    withdraw(cast, lists, 1)
    ride_pending(cast, lists)
    assert fresh(lists).pairings == [[[2, 5], [4, 3]]]
    assert [match(lists, key).knockout for key in ("GA1-2", "W1-1")] == [False, True]
    withdraw(cast, lists, 5)
    assert fresh(lists).pairings == [[[2, 5], [4, 3]]]
    ride_pending(cast, lists)
    ride_pending(cast, lists)
    assert places(lists) == [8, 1, 3, 2, 4, 5, 7, 5]


@pytest.mark.parametrize("form", ["swiss", "groups"])
@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_it_finishes_and_places_everyone_once(cast, form, seed):
    chance = Random(seed)
    size = chance.randint(6, 11)
    lists = hold(cast, size, form, advance=chance.randint(1, 3), third_place=seed % 2)
    for _ in range(200):
        if (joust := fresh(lists).next_joust) is None:
            break
        luck, ended = chance.random(), list(lists.jousts.filter(status="finished"))
        if luck < 0.04 * seed:
            withdraw(cast, lists, chance.randint(1, size))
        elif luck > 0.85 and ended:
            try:
                annul(cast, chance.choice(ended))
            except Refusal as refusal:
                assert refusal.code == "has-dependents"  # noqa: PT017
        else:
            ride(cast, joust, chance.choice([FIRST_WINS, SECOND_WINS, SCORELESS]))
    lists = fresh(lists)
    assert lists.status == "finished"
    assert [one.place for one in draw_of(lists).standings] == sorted(places(lists))
    assert places(lists).count(1) == bool(lists.champion_id)
    for pairing in lists.pairings:
        seeds = list(filter(None, chain(*pairing)))
        assert len(seeds) == len(set(seeds))
    if form == "swiss":
        assert sorted(places(lists)) == list(range(1, size + 1))
    for view in ("", "screen/", "rounds/", "standings.csv", "overlay/bracket/"):
        assert client_for(cast.gm).get(f"/tournaments/{lists.pk}/{view}").status_code == 200


@pytest.mark.parametrize("form", ["single", "round_robin", "swiss", "groups"])
def test_the_estimate_is_what_is_then_ridden(cast, form):
    lists = hold(cast, 7, form, third_place=True)
    assert ride_all(cast, lists) == lists.plan(7).jousts


def test_the_form_says_what_each_format_takes(cast, client):
    rows = soup(client.get("/tournaments/estimates/?size=33&format=swiss")).select("tr")
    assert [" ".join(row.text.split()) for row in rows] == [
        "Single elimination 32 jousts 13 min",
        "Double elimination 64 or 65 jousts 26 min",
        "Round robin “Round robin” takes at most 32.",
        "Swiss, 6 rounds 96 jousts 38 min",
        "8 groups, with 2 from each to a knockout 67 jousts 27 min",
    ]
    lists = hold(cast, 5, start=False)
    assert "5 knights, at 24" in words(client_for(cast.gm).get(f"/tournaments/{lists.pk}/edit/"))


def test_impossible_settings_are_refused_when_set_or_at_the_start(cast):
    gm, new = client_for(cast.gm), "/c/picardy/tournaments/new/"
    refused = gm.post(new, {"name": "T", "format": "groups", "groups": 17})
    assert (refused.status_code, "from 2 to 16" in words(refused)) == (400, True)
    path = gm.post(new, {"name": "T", "format": "swiss", "rounds": 5, "groups": 99}).url
    gm.post(f"{path}fill/", {"size": 6})
    assert "from 1 to 3" in words(gm.get(path))
    assert gm.post(f"{path}start/").status_code == 409
    assert Tournament.objects.get().groups is None


def test_each_stage_is_on_the_page_in_json_and_in_csv(cast):
    lists, gm = hold(cast, 6, "groups", advance=1), client_for(cast.gm)
    path = lists.get_absolute_url()
    ride_pending(cast, lists)
    back(wat := sit(open_stands(cast, lists), "Wat"), match(lists, "W1-1"), 0, 10)
    ride_pending(cast, lists)
    assert fresh(wat).coins == 110
    page = words(gm.get(path))
    assert all(one in page for one in ("The knockout", "Group B · 2 points", "went on"))
    stages = gm.get(f"{path[:-1]}.json").json()["stages"]
    assert [
        (one["name"], len(one["jousts"]), [row["seed"] for row in one["table"]]) for one in stages
    ] == [
        ("Group A", 3, [1, 4, 5]),
        ("Group B", 3, [2, 3, 6]),
        ("Knockout", 1, []),
    ]
    rows = csv.DictReader(gm.get(f"{path}standings.csv").content.decode("utf-8-sig").splitlines())
    assert [(one["Place"], one["Group"], one["Place in group"], one["Went on"]) for one in rows][
        1:3
    ] == [
        ("2", "Group B", "1", "yes"),
        ("3", "Group B", "2", "no"),
    ]


def test_undoing_the_start_of_a_swiss_forgets_its_pairing(cast):
    lists = hold(cast, 4, "swiss")
    mending.undo_start(lists, actor=cast.gm)
    assert fresh(lists).pairings == []


def score_by(cast, scoring):
    set_scoring(cast.campaign, actor=cast.gm, scoring=scoring)


def test_a_joust_and_a_tournament_keep_the_scoring_that_they_opened_with(cast):
    own = KnightFactory(campaign=cast.campaign, rider=cast.odo)
    early, running, waiting = friendly(cast, way="quick"), hold(cast, 3), hold(cast, 2, start=False)
    challenge = friendlies.start_friendly(
        cast.campaign, actor=cast.aude, first_id=None, second_id=own.pk
    )
    client_for(cast.gm).post("/c/picardy/scoring/", {"ready": "unhorsing"})
    friendlies.accept_challenge(challenge, actor=cast.odo)
    tournaments.start_tournament(waiting, actor=cast.gm)
    ride(cast, match(running, "W1-2"))
    assert [
        ride(cast, one).first_points
        for one in (early, match(running, "W2-1"), waiting.jousts.get())
    ] == [5, 5, 7]
    assert fresh(challenge).scoring == UNHORSING_FIRST


@pytest.mark.parametrize(
    "sent", [{}, {"lance": 0}, {"unhorse": 10}, {"helmet": -1}, {"lance": "x"}]
)
def test_a_scoring_out_of_range_is_refused(cast, sent):
    whole = sent and {"lance": 1, "unhorse": 0, "helmet": 9} | sent
    assert client_for(cast.gm).post("/c/picardy/scoring/", whole).status_code == 400


def test_an_unhorsing_ends_it_whatever_the_points_and_only_a_choosers_joust_takes_no_bets(cast):
    score_by(cast, Scoring(unhorse=0, unhorsing_ends=True))
    joust = friendly(cast, way="quick")
    wagers.lay_bet(joust, actor=cast.odo, side=1, stake=10)
    joust = ride(cast, joust, "AH 9C 2C 2D KH 3D")
    assert (len(joust.passes), joust.first_points, joust.winning_side) == (2, 3, 1)
    assert (joust.bets.get().returned, joust.horses.get().winner) == (20, joust.second)
    assert "still mounted" in words(client_for(cast.gm).get(joust.get_absolute_url()))
    assert result_of(joust) == f"{joust.second} beat {joust.first} by an unhorsing."

    rider = KnightFactory(campaign=cast.campaign, rider=cast.aude)
    for chosen in (
        friendly(cast, rider),
        hold(cast, [rider, joust.first], way="rank").jousts.get(),
    ):
        with pytest.raises(Refusal, match="takes no bets"):
            wagers.lay_bet(chosen, actor=cast.odo, side=0, stake=1)


def test_every_page_takes_its_points_from_the_joust(cast):
    score_by(cast, Scoring(4, 6, 8))
    joust = friendly(cast, KnightFactory(campaign=cast.campaign, rider=cast.odo))
    deal(cast, joust, "AH KH QH 2H 9C 8C 7C 3C")
    riding.play_card(joust, actor=cast.odo, card="AH")
    score_by(cast, UNHORSING_FIRST)
    odo = client_for(cast.odo)
    page = odo.get(joust.get_absolute_url())
    assert all(
        one in words(page) for one in ("Helmet · 8", "An ace scores 8. A face card scores 6, or 4")
    )
    assert odo.get(f"/jousts/{joust.pk}.json").json()["passes"][0]["points"] == [8, 0]
    rules = words(odo.get(soup(page).find("a", string="House rules")["href"]))
    assert "takes the helmet, for 8." in rules
    assert Joust.objects.get().first_points == 8

"""Places, scores and winnings read as what happened."""

import pytest

from joust.models import LedgerRow, Tournament
from joust.queries.volume import VOLUME
from joust.rules.brackets import draw
from joust.rules.progress import Result, fixtures
from joust.rules.standings import round_robin_standings
from joust.services import friendlies, riding, tournaments, wagers
from tests.factories import KnightFactory
from tests.joust.moves import (
    FIRST_WINS,
    SCORELESS,
    SECOND_WINS,
    deal,
    fresh,
    friendly,
    hold,
    match,
    places,
    ride,
    withdraw,
)
from tests.pages import client_for, soup, words


def win(cast, tournament, winner, loser):
    """By seed."""
    ids = [tournament.entrants.get(seed=seed).knight_id for seed in (winner, loser)]
    joust = tournament.jousts.get(first__in=ids, second__in=ids)
    return ride(cast, joust, FIRST_WINS if joust.first_id == ids[0] else SECOND_WINS)


@pytest.fixture
def deserted(cast):
    """The first seed won every joust and withdrew, and the second beat the third."""
    tournament = hold(cast, 3, "round_robin")
    win(cast, tournament, 1, 2)
    win(cast, tournament, 1, 3)
    withdraw(cast, tournament, seed=1)
    win(cast, tournament, 2, 3)
    return tournament


def seeds_as_shown(cast, tournament):
    """In the order of the page, the CSV file and the JSON, which must agree."""
    client, path = client_for(cast.odo), tournament.get_absolute_url()
    rows = [line.split(",") for line in client.get(f"{path}standings.csv").text.splitlines()[1:]]
    data = client.get(f"{path[:-1]}.json").json()
    placed = sorted(data["knights"], key=lambda one: one["place"])
    page = [one.contents[0].strip() for one in soup(client.get(path)).select(".standings .grow")]
    assert page == [row[1] for row in rows] == [one["name"] for one in placed]
    assert data["champion"] == placed[0]["id"]
    return [one["seed"] for one in placed]


def test_t4_a_knight_who_withdrew_keeps_their_results_below_all_who_stayed(cast, deserted):
    assert seeds_as_shown(cast, deserted) == [2, 3, 1]
    page = client_for(cast.odo).get(deserted.get_absolute_url())
    assert words(page, ".standings td strong") == "2 0 4"


def test_t4_a_tournament_that_finished_under_the_first_release_keeps_its_places(cast, deserted):
    for seed in (1, 2, 3):
        deserted.entrants.filter(seed=seed).update(place=seed)
    Tournament.objects.update(champion=deserted.entrants.get(seed=1).knight)
    assert seeds_as_shown(cast, deserted) == [1, 2, 3]


def test_t7_places_are_settled_afresh_when_an_annulment_ends_in_a_walkover(cast):
    tournament = hold(cast, 3, "round_robin")
    win(cast, tournament, 1, 2)
    lost = win(cast, tournament, 1, 3)
    withdraw(cast, tournament, seed=1)
    ride(cast, tournament.jousts.get(status="pending"), SCORELESS)
    assert places(tournament) == [3, 1, 2]
    riding.annul_joust(lost, actor=cast.gm, reason="A misdeal.")
    assert seeds_as_shown(cast, tournament) == [3, 2, 1]


def test_t4_the_table_names_every_tie_break_that_it_used():
    # The first four have three wins each. Among them, 1 and 2 have two, and 3 and 4 have one.
    beats = {(1, 2): 1, (1, 3): 1, (2, 3): 1, (2, 4): 2, (3, 4): 1, (4, 1): 1}
    beats |= {(3, 5): 9, (4, 5): 1, (5, 1): 1, (5, 2): 1, (6, 5): 1}
    beats |= {(seed, 6): 1 for seed in (1, 2, 3, 4)}
    matches, results = draw("round_robin", 6), {}
    for one in matches:
        points = beats.get(one.sources, 0), beats.get(one.sources[::-1], 0)
        results[one.key] = Result(int(points[1] > 0), points)
    table = round_robin_standings(6, fixtures(matches, results), results)
    assert [(one.seed, one.difference) for one in table[:4]] == [(2, 2), (1, 1), (3, 9), (4, 0)]
    assert {one.decided_by for one in table[:4]} == {
        "results among those tied, then point difference"
    }


def test_a_yielded_joust_never_reads_as_the_score_that_the_loser_led_by(cast):
    tournament, gm = hold(cast, 2), client_for(cast.gm)
    joust = deal(cast, match(tournament, "W1-1"), "AH 2D 3D 7C 4S 4C")
    riding.call_pass(joust, actor=cast.gm)
    withdraw(cast, tournament, seed=1)
    for path, selector, said in [
        (joust.first.get_absolute_url(), ".inset li", f"{joust.first} yielded, and lost"),
        (tournament.get_absolute_url(), ".box .soft", "yielded"),
        ("/gm/joust/joust/", ".field-result", f"{joust.first} yielded"),
        (joust.get_absolute_url(), ".ruling", f"for {joust.first} has yielded"),
    ]:
        shown = words(gm.get(path), selector)
        assert (said in shown, "3–0" in shown) == (True, False), path
    assert gm.get(f"/jousts/{joust.pk}.json").json()["yielded"] is True


def test_a_bet_that_wins_no_more_than_its_stake_is_won_and_a_walkover_is_returned(cast):
    field = [KnightFactory(campaign=cast.campaign, rank=r) for r in ("experienced", "non_fighter")]
    ridden, walked = friendly(cast, *field), hold(cast, field)
    for joust in (ridden, match(walked, "W1-1")):
        wagers.lay_bet(joust, actor=cast.odo, side=0, stake=5)
    friendlies.yield_friendly(deal(cast, ridden), actor=cast.gm, side=1)
    withdraw(cast, walked, seed=2)
    returns = LedgerRow.objects.filter(kind="return").order_by("pk")
    assert [(row.occasion, row.amount) for row in returns] == [("Won", 5), ("Returned", 5)]
    assert "Won" in words(client_for(cast.gm).get("/gm/joust/ledgerrow/"), "#result_list")


def test_a_watch_page_has_a_working_link_to_the_standings_and_no_dead_one(cast, client):
    tournament = hold(cast, 2)
    tournaments.set_watch_link(tournament, actor=cast.gm, wanted=True)
    page = soup(client.get(f"/watch/{fresh(tournament).watch_token}/"))
    assert {client.get(link["href"]).status_code for link in page.select("main a[href]")} == {200}
    download = page.select_one("#downloads a")["href"]
    assert "Place,Knight" in client.get(download).text
    tournaments.set_watch_link(tournament, actor=cast.gm, wanted=False)
    assert client.get(download).status_code == 404


def test_the_book_says_that_a_tournament_ended_with_no_champion(cast):
    tournament = hold(cast, 4, third_place=True)
    for key in ("W1-1", "W1-2", "W2-1"):
        final = ride(cast, match(tournament, key))
    for seed in (1, 2):
        withdraw(cast, tournament, seed)
    riding.annul_joust(final, actor=cast.gm, reason="A misdeal.")
    ride(cast, match(tournament, "T1-1"))
    note = list(VOLUME.pieces(cast.campaign))[1]
    assert note.text == "Single elimination · 4 knights · No champion"

import re

import pytest

from campaigns.live.frames import update_frame
from joust.plug import JOUSTS, TOURNAMENTS
from joust.rules.cards import card_name
from joust.services import entries, knights, riding, tournaments, wagers
from joust.services.knights import Particulars
from tests.factories import KnightFactory
from tests.joust.moves import SCORELESS, deal, fresh, friendly, hold, match, ride, withdraw
from tests.mirror import Mirror
from tests.pages import client_for, queries_of, refused, soup, words


def cards_in(text, cards):
    """Without CSRF tokens and keys, in which two letters can turn up by chance."""
    text = re.sub(r'value="[\w-]{20,}"| d="[^"]*"|As in 10H, QS or AD', "", text)
    codes = set(re.findall(r"\w+", text))
    return {card for card in cards if card in codes or card_name(card) in text}


def everything_shown_to(user, joust):
    client, tournament = client_for(user), joust.tournament
    paths = [
        f"/jousts/{joust.pk}{end}"
        for end in ("/", ".json", "/card/", "/bets/", "/call/", "/annul/")
    ]
    paths += [f"/tournaments/{tournament.pk}{end}" for end in ("/", ".json", "/screen/")]
    paths += [
        f"/knights/{joust.first_id}/",
        # The landing page has two cards of its own, as an illustration.
        *["/"] * bool(user),
        "/gm/joust/joust/",
        f"/gm/joust/joust/{joust.pk}/change/",
    ]
    pushes = JOUSTS.changes(joust.pk, 0).html + TOURNAMENTS.changes(tournament.pk, 0).html
    return "".join(client.get(path).text for path in paths) + pushes


@pytest.mark.parametrize("rank", ["experienced", "non_fighter"])
def test_j13_until_the_end_no_unplayed_card_reaches_anyone_but_its_rider(cast, rank):
    cast.set_visibility("public")
    field = [
        KnightFactory(campaign=cast.campaign, rider=cast.odo),
        KnightFactory(campaign=cast.campaign, rider=cast.aude, rank=rank),
    ]
    joust = deal(
        cast, match(hold(cast, field, way="rank"), "W1-1"), "AH KH QH 2H 3S 4S 5S 6S 7S 8S"
    )
    own = [{*joust.deal["hands"][side], *joust.deal["discards"][side]} for side in (0, 1)]
    every = own[0] | own[1] | set(joust.deal["deck"])
    for _ in range(3):
        if 0 in fresh(joust).waiting_sides and rank != "non_fighter":
            riding.play_card(joust, actor=cast.odo, card=fresh(joust).cards_left(0)[-1])
        secret = every - {card for one in fresh(joust).passes for card in one["cards"]}
        for user in (None, cast.spectator, cast.gm):
            assert cards_in(everything_shown_to(user, joust), secret) == set()
        assert cards_in(everything_shown_to(cast.odo, joust), secret) == own[0] & secret
        assert cards_in(everything_shown_to(cast.aude, joust), secret) == (
            set() if rank == "non_fighter" else own[1] & secret
        )
        riding.call_pass(joust, actor=cast.gm)
    assert cards_in(client_for(None).get(joust.get_absolute_url()).text, every) == own[0] | own[1]


def test_j10_a_knights_page_shows_a_horse_won_even_in_a_joust_that_was_lost(cast):
    joust = ride(cast, friendly(cast, way="quick"), "KH 2D 3D 7C AS AC")
    client = client_for(cast.spectator)
    shown = [words(client.get(one.get_absolute_url()), ".figures div") for one in joust.knights]
    assert shown == [
        "Won 0 Drawn 0 Lost 1 Horses won 1 Horses lost 0",
        "Won 1 Drawn 0 Lost 0 Horses won 0 Horses lost 1",
    ]


def test_j15_a_pass_says_whose_card_was_played_for_them(cast):
    own = KnightFactory(campaign=cast.campaign, rider=cast.odo)
    joust = deal(cast, friendly(cast, second=own))
    riding.call_pass(joust, actor=cast.gm)
    said = words(client_for(cast.spectator).get(joust.get_absolute_url()), "#account .help")
    assert said == f"The rider of {own} was late, so a card was played at random."


def test_a_joust_with_real_cards_is_marked_as_entered_by_hand(cast):
    client = client_for(cast.spectator)
    pages = [client.get(friendly(cast, way=way).get_absolute_url()) for way in ("real", "quick")]
    assert ["entered by hand" in words(page, "#stage") for page in pages] == [True, False]


def test_j11_t4_a_round_robin_draw_scores_1_each_and_the_table_says_what_broke_the_tie(cast):
    tournament = hold(cast, 2, "round_robin")
    assert ride(cast, match(tournament, "R1-1"), SCORELESS).winner_id is None
    page = client_for(cast.spectator).get(tournament.get_absolute_url())
    assert words(page, ".standings td strong") == "1 1"
    assert words(page, ".standings .tie") == "tie settled by seed tie settled by seed"


def test_t7_an_annulled_joust_stays_on_view_with_its_reason_and_its_match_is_pending(cast):
    tournament, client = hold(cast, 2), client_for(cast.spectator)
    joust = ride(cast, match(tournament, "W1-1"))
    with refused("The reason cannot be empty"):
        riding.annul_joust(joust, actor=cast.gm, reason=" ")
    riding.annul_joust(joust, actor=cast.gm, reason="A misdeal.")
    page = client.get(joust.get_absolute_url())
    assert words(page, ".ruling") == "Annulled: A misdeal."
    assert cards_in(page.text, ["KH", "7C"]) == {"KH", "7C"}
    data = client.get(f"/tournaments/{tournament.pk}.json").json()
    assert ([row["status"] for row in data["jousts"]], data["champion"]) == (["pending"], None)


def test_the_fixed_addresses_ride_a_whole_tournament(cast):
    gm = client_for(cast.gm)
    gm.post("/c/picardy/knights/import/", {"roster": "A\nB\nC\nD\nE"})
    ids = [knight["id"] for knight in gm.get("/c/picardy/knights.json").json()["knights"]][::-1]
    path = gm.post(
        "/c/picardy/tournaments/new/", {"name": "T", "format": "single", "knights": ids}
    )["Location"]
    assert gm.post(f"{path}ride/").status_code == 409
    gm.post(f"{path}start/")
    opening = gm.get(f"{path[:-1]}.json").json()
    assert [(row["round"], row["knights"], row["status"]) for row in opening["jousts"]] == [
        ("Quarter-final", [ids[3], ids[4]], "pending"),
        ("Semi-final", [ids[1], ids[2]], "pending"),
    ]
    assert gm.post(f"{path}ride/")["Location"] == path
    ending = gm.get(f"{path[:-1]}.json").json()
    final = gm.get(f"/jousts/{ending['jousts'][-1]['id']}.json").json()
    assert (len(ending["jousts"]), ending["champion"]) == (4, final["winner"])
    assert [sum(one["points"][side] for one in final["passes"]) for side in (0, 1)] == final[
        "points"
    ]


def test_a_watch_link_opens_that_tournament_and_nothing_else_until_it_is_revoked(cast, client):
    tournament, other = hold(cast, 2), hold(cast, 2)
    tournaments.set_watch_link(tournament, actor=cast.gm, wanted=True)
    link = f"/watch/{fresh(tournament).watch_token}"
    assert [client.get(link + end).status_code for end in ("/", "/screen/", ".json")] == [200] * 3
    assert "icardy" not in client.get(f"{link}/").text
    inside = [
        tournament,
        other,
        match(tournament, "W1-1"),
        cast.campaign,
        cast.campaign.knights.first(),
    ]
    assert {client.get(thing.get_absolute_url()).status_code for thing in inside} == {404}
    assert link not in client_for(cast.odo).get(tournament.get_absolute_url()).text
    for wanted in (False, True):
        tournaments.set_watch_link(tournament, actor=cast.gm, wanted=wanted)
        assert client.get(f"{link}/").status_code == 404


def test_a_bracket_says_where_each_unknown_knight_will_come_from(cast):
    page = client_for(cast.odo).get(hold(cast, 5, "double").get_absolute_url())
    assert words(page, "#match-L2-1 .who") == "Loser of joust 3 Loser of joust 1"
    assert words(page, "#match-F1 .who") == "Winner of joust 6 Winner of joust 7"
    assert soup(page).select_one("#match-L1-2")["class"] == ["void"]


def test_a_knights_page_has_their_honours(cast):
    tournament = hold(cast, 2)
    final = ride(cast, match(tournament, "W1-1"))
    honours = [
        words(client_for(cast.odo).get(one.get_absolute_url()), "aside li") for one in final.knights
    ]
    assert honours == ["Champion The Tourney", "2nd The Tourney"]


@pytest.mark.parametrize(("form", "key"), [("double", "W1-2"), ("round_robin", "R1-1")])
def test_open_pages_plus_their_pushes_equal_a_fresh_load(cast, form, key):
    cast.set_visibility("public")
    tournament = hold(cast, 2, form, start=False)
    mirrors = {
        (TOURNAMENTS, tournament.pk): Mirror(client_for(None), tournament.get_absolute_url())
    }

    def follow_joust():
        joust = match(tournament, key)
        mirrors[JOUSTS, joust.pk] = Mirror(client_for(None), joust.get_absolute_url())

    renamed = Particulars("Aude d'Écry & <Fils>")
    for move in [
        lambda: entries.fill_field(tournament, actor=cast.gm, size=5),
        lambda: tournaments.start_tournament(tournament, actor=cast.gm),
        follow_joust,
        lambda: wagers.lay_bet(match(tournament, key), actor=cast.odo, side=0, stake=5),
        lambda: wagers.set_wagers(cast.campaign, actor=cast.gm, is_open=False),
        lambda: ride(cast, match(tournament, key)),
        lambda: knights.update_knight(
            match(tournament, key).first, actor=cast.gm, particulars=renamed
        ),
        lambda: riding.annul_joust(match(tournament, key), actor=cast.gm, reason="A misdeal."),
        lambda: withdraw(cast, tournament, seed=1),
        lambda: tournaments.ride_tournament(tournament, actor=cast.gm),
    ]:
        move()
        for (kind, pk), mirror in mirrors.items():
            if kind.versions([pk])[pk] != mirror.version:
                mirror.apply(update_frame(mirror.version, kind.changes(pk, mirror.version)))
            mirror.assert_fresh()
    assert renamed.name in mirrors[TOURNAMENTS, tournament.pk].page.get_text()


def test_the_tournament_page_takes_the_same_queries_at_8_and_at_128_knights(cast):
    def counts(size):
        tournament = hold(cast, size)
        clients, path = [client_for(cast.gm), client_for(cast.odo)], tournament.get_absolute_url()
        before = [len(queries_of(lambda client=client: client.get(path))) for client in clients]
        assert tournaments.ride_tournament(tournament, actor=cast.gm) == size - 1
        return before + [
            len(queries_of(lambda client=client: client.get(path))) for client in clients
        ]

    assert counts(8) == counts(128)


def test_annulling_promises_a_new_ride_only_if_neither_knight_has_withdrawn(cast):
    tournament = hold(cast, 4, "round_robin")
    joust = ride(cast, match(tournament, "R1-1"))

    def promise():
        return words(client_for(cast.gm).get(f"/jousts/{joust.pk}/annul/"))

    assert "The two knights ride again" in promise()
    withdraw(cast, tournament, seed=1)
    assert f"{joust.first} has withdrawn, so the other knight gets a walkover" in promise()
    withdraw(cast, tournament, seed=4)
    assert "neither rides again" in promise()


def test_a_gm_can_call_the_pass_when_nothing_else_will(cast):
    joust = deal(cast, friendly(cast, KnightFactory(campaign=cast.campaign, rider=cast.odo)))
    gm = client_for(cast.gm)
    assert "Call the pass" not in words(gm.get(joust.get_absolute_url()))
    cast.odo.delete()
    assert "Call the pass" in words(gm.get(joust.get_absolute_url()))
    riding.call_pass(joust, actor=cast.gm)
    assert fresh(joust).due_at


def test_a_hand_says_whose_it_is_and_whom_it_is_against(cast):
    own = KnightFactory(campaign=cast.campaign, rider=cast.odo)
    joust = deal(cast, friendly(cast, second=own))
    page = client_for(cast.odo).get(joust.get_absolute_url())
    assert f"{own} against {joust.first}" in words(page, "#hand")

"""The jousts, played and read through the API."""

from functools import partial
from itertools import product

from django.db import transaction
from django.http import QueryDict

from campaigns.moves import attempt, every_move
from campaigns.refusal import Refusal
from joust.services.wagers import lay_bet, set_wagers
from tests.api.calling import Bot
from tests.factories import KnightFactory, MembershipFactory
from tests.joust.moves import deal, fresh, friendly, hold, match, ride
from tests.pages import client_for, queries_of

HANDS = "AH KH QH 2H AS KS QS 2S"


def path_of(row):
    return row.get_absolute_url()


def riders(cast):
    return [KnightFactory(campaign=cast.campaign, rider=user) for user in (cast.odo, cast.aude)]


def test_a_hand_reaches_only_its_rider_until_the_joust_ends(cast):
    tournament = hold(cast, riders(cast), way="rank")
    joust = deal(cast, tournament.jousts.get(), HANDS)
    odo, aude, gm = map(Bot, (cast.odo, cast.aude, cast.gm))
    assert odo.post(f"{path_of(joust)}card/", card="KH", number=1).status_code == 200
    for path in map(path_of, (joust, tournament)):
        hand = odo.get(path).json()["hand"]
        assert (hand["cards"], hand["discards"]) == (["AH", "KH", "QH"], ["2H"])
        assert (hand["chosen"], hand["can_choose"]) == ("KH", False)
        assert 'H"' not in aude.get(path).text
        assert [card for card in HANDS.split() if f'"{card}"' in gm.get(path).text] == []
    assert odo.post(f"{path_of(joust)}card/", card="AH").json()["code"] == "no-choice"
    aude.post(f"{path_of(joust)}card/", card="QS")
    while fresh(joust).status == "riding":
        gm.post(f"{path_of(joust)}call/")
    ended = gm.get(path_of(joust)).json()
    assert ended["passes"][0] == {"cards": ["KH", "QS"], "late": [], "points": [2, 0]}
    assert [side["discarded"] for side in ended["sides"]] == [["2H"], ["2S"]]


def test_each_read_holds_all_that_its_json_address_does(cast):
    tournament, bot, gm = hold(cast, 3), Bot(cast.gm), client_for(cast.gm)
    for path in map(path_of, (ride(cast, tournament.jousts.get()), tournament)):
        assert gm.get(f"{path[:-1]}.json").json().items() <= bot.get(path).json().items()
    listed = {one["id"]: one for one in bot.items("/c/picardy/knights/")}
    for knight in gm.get("/c/picardy/knights.json").json()["knights"]:
        assert knight.items() <= listed[knight["id"]].items()


def test_a_bot_holds_a_tournament_from_a_roster_to_its_standings(cast):
    gm = Bot(cast.gm)
    terms = {"name": "Whitsun", "format": "single", "way": "quick"}
    path = gm.post("/c/picardy/tournaments/new/", terms).json()["url"]
    assert "start_tournament" not in gm.get(path).json()["moves"]
    gm.post(f"{path}roster/", roster="Guy\nAlix\nWat")
    assert set(gm.items(f"{path}entries/")[0]["moves"]) == {
        "reseed",
        "substitute",
        "withdraw_knight",
    }
    gm.post(f"{path}start/")
    final = gm.get(f"{path}bracket/").json()["rounds"][-1]["matches"][0]
    assert [line["text"] for line in final["lines"]] == ["Guy", "Winner of joust 1"]
    for key in ("W1-2", "W2-1"):
        ride(cast, match(cast.campaign.tournaments.get(), key))
    standings = gm.get(f"{path}standings/").json()["standings"]
    assert [(one["place"], one["name"]) for one in standings] == [
        (1, "Guy"),
        (2, "Alix"),
        (3, "Wat"),
    ]
    guy = gm.get(f"/knights/{standings[0]['knight']}/").json()
    assert (guy["won"], guy["honours"][0]["place"], list(guy["moves"])) == (1, 1, ["edit_knight"])
    assert len(gm.items(f"/knights/{guy['id']}/jousts/")) == 1
    assert gm.items("/c/picardy/jousts/", tournament=0) == []
    assert len(gm.items("/c/picardy/jousts/", tournament=path.split("/")[2])) == 2


def test_a_bet_is_seen_by_all_and_its_ledger_by_its_owner_and_the_gms(cast):
    tournament, (odo, aude, gm) = hold(cast, 2), map(Bot, (cast.odo, cast.aude, cast.gm))
    path = path_of(joust := tournament.jousts.get())
    assert [(one["chance"], one["multiple"]) for one in odo.get(path).json()["sides"]] == [
        (0.5, 2.0)
    ] * 2
    odo.post(f"{path}bets/", side=0, stake=30)
    assert odo.post(f"{path}bets/", side=1, stake=1).json()["code"] == "both-sides"
    ride(cast, joust)
    assert [(one["stake"], one["returned"]) for one in aude.items(f"{path}bets/")] == [(30, 60)]
    assert [len(bot.items(f"{path_of(tournament)}bets/")) for bot in (odo, aude)] == [1, 0]
    assert aude.items("/c/picardy/purses/")[0] == {"user": cast.odo.pk, "name": "odo", "coins": 130}
    assert [bot.get("/c/picardy/wagers/").json()["purse"] for bot in (odo, gm)] == [130, None]
    amounts = [
        [row["amount"] for row in bot.items("/c/picardy/ledger/")] for bot in (odo, aude, gm)
    ]
    assert amounts == [[60, -30, 100], [], [60, -30, 100]]


def test_a_move_on_a_joust_is_on_offer_only_if_it_would_go_through(cast):
    first, second = riders(cast)
    challenge = Bot(cast.odo).post("/c/picardy/jousts/new/", second=second.pk).json()["id"]
    jousts = [
        cast.campaign.jousts.get(pk=challenge),
        friendly(cast, first, second, actor=cast.odo),
        deal(cast, friendly(cast, first, second, actor=cast.odo), HANDS),
        deal(cast, friendly(cast, way="quick")),
        deal(cast, friendly(cast, way="real")),
        ride(cast, friendly(cast, way="quick")),
        hold(cast, [first, second]).jousts.get(),
    ]
    # These two may also be sent where they would change nothing.
    harmless = {"let_run", "close_bets"}
    moves = [move for move in every_move().values() if move.route.startswith("jousts/")]
    for user, side, card in [(cast.odo, 0, "AH"), (cast.aude, 1, "AS"), (cast.gm, 0, "AH")]:
        sent = QueryDict(f"side={side}&card={card}&stake=1&first=2C&second=3C&reason=No")
        sent = QueryDict(f"{sent.urlencode()}&bettor={cast.spectator.pk}")
        for joust, move in product(jousts, moves):
            is_offered = move.is_offered(move.on.found(user, joust.pk))
            went = goes_through(move, user, joust, sent)
            assert is_offered == went or (went and move.name in harmless), (user, joust, move.name)


def goes_through(move, user, joust, sent):
    with transaction.atomic():
        try:
            return attempt(move, user, joust.pk, sent).refusal is None
        except Refusal:
            return False
        finally:
            transaction.set_rollback(True)


def test_no_bet_is_on_offer_once_wagers_are_off(cast):
    path, odo = path_of(friendly(cast)), Bot(cast.odo)
    assert list(odo.get(path).json()["moves"]) == ["bet"]
    set_wagers(cast.campaign, actor=cast.gm, is_open=False)
    assert (odo.get(path).json()["moves"], odo.get(path).json()["takes_bets"]) == ({}, False)


def test_reads_make_as_many_queries_for_many_rows_as_for_few(cast):
    [own, _], bots = riders(cast), [Bot(cast.odo), Bot(cast.gm)]

    def counts(size):
        others = KnightFactory.create_batch(size, campaign=cast.campaign)
        tournament = hold(cast, [own, *others], "round_robin", way="rank")
        *ridden, joust = tournament.jousts.order_by("first", "pk")
        for one in ridden[:size]:
            lay_bet(one, actor=cast.odo, side=int(one.second == own), stake=1)
            member = MembershipFactory(campaign=cast.campaign)
            lay_bet(joust, actor=member.user, side=0, stake=1)
            deal(cast, one)
            hold(cast, 2, start=False)
        lists = ["knights", "jousts", "tournaments", "purses", "ledger", "wagers"]
        paths = [f"/c/picardy/{one}/" for one in lists]
        paths += [path_of(own) + end for end in ("", "jousts/")]
        paths += [path_of(joust) + end for end in ("", "bets/")]
        ends = ("", "entries/", "bracket/", "standings/", "bets/")
        paths += [path_of(tournament) + end for end in ends]
        assert {bot.get(path).status_code for bot in bots for path in paths} == {200}
        return [len(queries_of(partial(bot.get, path))) for bot in bots for path in paths]

    assert counts(2) == counts(4)

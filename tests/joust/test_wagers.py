import pytest

from campaigns.services import members
from joust.queries.knights import record_of
from joust.services import friendlies, knights, riding, wagers
from joust.services.knights import Particulars
from tests.factories import CharacterFactory, KnightFactory, MembershipFactory
from tests.joust.moves import (
    FIRST_WINS,
    SCORELESS,
    SECOND_WINS,
    coins,
    deal,
    fresh,
    friendly,
    hold,
    match,
    ride,
    withdraw,
)
from tests.pages import client_for, refused, soup, words


@pytest.fixture
def joust(cast):
    return friendly(cast, way="quick")


def bet(joust, actor, stake=30, side=0, **options):
    return wagers.lay_bet(joust, actor=actor, side=side, stake=stake, **options)


@pytest.mark.parametrize(
    ("cards", "purse"), [(FIRST_WINS, 130), (SECOND_WINS, 70), (SCORELESS, 100)]
)
def test_j17_a_win_pays_a_loss_does_not_and_a_draw_returns_the_stake(cast, joust, cards, purse):
    bet(joust, cast.spectator)
    assert coins(cast, cast.spectator) == 70
    ride(cast, joust, cards)
    ledger = cast.campaign.ledger.filter(user=cast.spectator)
    assert coins(cast, cast.spectator) == sum(row.amount for row in ledger) == purse


def test_j17_an_outsider_pays_long_odds_rounded_down(cast):
    ranks = ("non_fighter", "normal")
    joust = friendly(cast, *(KnightFactory(campaign=cast.campaign, rank=rank) for rank in ranks))
    assert (bet(joust, cast.odo, 3).payout, bet(joust, cast.aude, 10, side=1).payout) == (25, 11)


def test_j17_a_knockout_shares_the_level_scores_between_the_two_prices(cast):
    ranks = ("non_fighter", "normal")
    field = [KnightFactory(campaign=cast.campaign, rank=rank) for rank in ranks]
    final = match(hold(cast, field, way="rank"), "W1-1")
    # 10.6% wins and 10% level: 10 / 0.156.
    assert bet(final, cast.odo, 10).payout == 64
    ride(cast, final, "KH KD QH QD JH JD 7C 8C 9C 2C")
    assert coins(cast, cast.odo) == 154


def test_a_scoreless_knockout_settles_its_bets_once_after_the_extra_pass(cast):
    final = match(hold(cast, 2), "W1-1")
    bet(final, cast.odo)
    ride(cast, final, f"{SCORELESS} AH 5D")
    assert [row.amount for row in cast.campaign.ledger.order_by("pk")] == [100, -30, 60]


def test_j16_a_purse_opens_once_and_a_gm_can_add_to_it(cast, joust):
    bet(joust, cast.odo, 100)
    cast.set_visibility("open")
    members.leave_campaign(cast.campaign, actor=cast.odo)
    members.join_campaign(cast.campaign, actor=cast.odo)
    wagers.grant_coins(cast.campaign, actor=cast.gm, user=cast.odo, amount=5)
    assert coins(cast, cast.odo) == 5
    board = words(client_for(cast.aude).get("/c/picardy/purses/"), "aside li")
    assert board == "aude100 hugh100 sybil100 odo5"
    assert "From the GM" not in client_for(cast.aude).get("/c/picardy/purses/").text
    strangers = words(client_for(None).get("/c/picardy/purses/"))
    assert "The ledger Members see their own stakes" in strangers


def test_j16_each_campaign_has_its_own_purse(cast):
    elsewhere = MembershipFactory(user=cast.gm, role="gm").campaign
    MembershipFactory(campaign=elsewhere, user=cast.odo)
    wagers.grant_coins(elsewhere, actor=cast.gm, user=cast.odo, amount=5)
    assert coins(cast, cast.odo) == 100


def test_j18_bets_do_not_open_before_a_challenge_is_accepted(cast):
    hers = KnightFactory(campaign=cast.campaign, rider=cast.aude)
    joust = friendlies.start_friendly(
        cast.campaign, actor=cast.odo, first_id=None, second_id=hers.pk
    )
    with refused("once it is accepted"):
        bet(joust, cast.host)


def test_j18_what_cannot_be_staked(cast, joust):
    bet(joust, cast.odo)
    for stake, side, reason in [
        (71, 0, "holds 70"),
        (0, 0, "whole number"),
        (1, 1, "both sides"),
        (1, 2, "Choose"),
    ]:
        with refused(reason):
            bet(joust, cast.odo, stake, side)


@pytest.mark.parametrize("tie", ["rider", "character"])
def test_j18_nobody_bets_against_their_own_knight(cast, tie):
    own = {"rider": cast.odo} if tie == "rider" else {"character": CharacterFactory(owner=cast.odo)}
    joust = friendly(cast, KnightFactory(campaign=cast.campaign, **own))
    with refused("own or ride"):
        bet(joust, cast.gm, side=1, bettor=cast.odo)
    assert bet(joust, cast.odo).side == 0


def test_j18_the_form_offers_a_rider_their_own_knight_alone(cast):
    joust = friendly(cast, KnightFactory(campaign=cast.campaign, rider=cast.odo))
    path = f"{joust.get_absolute_url()}bets/"
    for user, sides in [(cast.odo, ["0"]), (cast.aude, ["0", "1"]), (cast.gm, ["0", "1"])]:
        radios = soup(client_for(user).get(path)).select("[name=side]")
        assert [radio["value"] for radio in radios] == sides
    assert "own or ride" in words(client_for(cast.odo).post(path, {"side": 1, "stake": 5}))


def test_j18_a_jousts_rider_cannot_bet_against_a_knight_who_has_since_changed_hands(cast):
    joust = friendly(cast, KnightFactory(campaign=cast.campaign, rider=cast.odo))
    knights.update_knight(joust.first, actor=cast.gm, particulars=Particulars("A", rider=cast.aude))
    with refused("own or ride"):
        bet(joust, cast.odo, side=1)


def test_j18_gms_keep_the_book(cast, joust):
    with refused("GMs keep the book"):
        bet(joust, cast.gm)
    with refused("Only a GM"):
        bet(joust, cast.aude, bettor=cast.odo)
    bet(joust, cast.gm, bettor=cast.odo)
    assert coins(cast, cast.odo) == 70


@pytest.mark.parametrize("closer", ["deal", "gm", "switch"])
def test_j18_bets_close(cast, joust, closer):
    {
        "deal": lambda: deal(cast, joust),
        "gm": lambda: riding.close_to_bets(joust, actor=cast.gm),
        "switch": lambda: wagers.set_wagers(cast.campaign, actor=cast.gm, is_open=False),
    }[closer]()
    with refused("closed|wagers off"):
        bet(joust, cast.odo)


def test_j19_a_cancellation_or_a_walkover_returns_the_stakes(cast, joust):
    tournament = hold(cast, 2)
    bet(joust, cast.odo)
    bet(match(tournament, "W1-1"), cast.odo)
    friendlies.cancel_friendly(joust, actor=cast.gm)
    withdraw(cast, tournament, seed=2)
    assert coins(cast, cast.odo) == 100


def test_j19_after_the_deal_a_knight_who_withdraws_loses_and_the_bets_stand(cast, joust):
    tournament = hold(cast, 2)
    for dealt in (joust, match(tournament, "W1-1")):
        bet(dealt, cast.odo)
        deal(cast, dealt)
    with refused("already been dealt"):
        friendlies.cancel_friendly(joust, actor=cast.gm)
    friendlies.yield_friendly(joust, actor=cast.gm, side=1)
    withdraw(cast, tournament, seed=2)
    assert coins(cast, cast.odo) == 160


def test_t7_an_annulment_reverses_coins_and_horses_with_new_rows_even_into_debt(cast, joust):
    bet(joust, cast.odo, 100)
    bet(joust, cast.aude, 40, side=1)
    ride(cast, joust)
    bet(friendly(cast), cast.odo, 200)
    rows = list(cast.campaign.ledger.order_by("pk").values_list("pk", "amount"))
    riding.annul_joust(joust, actor=cast.gm, reason="A misdeal.")
    assert (coins(cast, cast.odo), coins(cast, cast.aude)) == (-100, 100)
    assert list(cast.campaign.ledger.order_by("pk").values_list("pk", "amount"))[:-2] == rows
    assert (record_of(joust.first)["horses_won"], joust.horses.count()) == (0, 2)
    with refused("still stands"):
        riding.annul_joust(joust, actor=cast.gm, reason="Again.")


def test_a_purse_that_changes_marks_its_owners_pages_and_nobody_elses(cast, joust):
    tournament = hold(cast, 4)
    paths = [one.get_absolute_url() for one in (tournament, match(tournament, "W1-1"))]

    def marks(user):
        return [soup(client_for(user).get(path)).find(id="live")["data-mark"] for path in paths]

    for move in [
        lambda: bet(match(tournament, "W1-2"), cast.odo),
        lambda: bet(joust, cast.odo),
        lambda: wagers.grant_coins(cast.campaign, actor=cast.gm, user=cast.odo, amount=5),
        lambda: ride(cast, joust),
    ]:
        own, others, version = marks(cast.odo), marks(cast.host), fresh(tournament).version
        move()
        assert not set(own) & set(marks(cast.odo))
        assert (marks(cast.host), fresh(tournament).version) == (others, version)


def test_a_bet_stays_on_the_tournaments_page_through_the_deal_to_its_result(cast):
    tournament = hold(cast, 2)
    final = match(tournament, "W1-1")
    bet(final, cast.odo)
    bet(final, cast.aude, side=1)

    def shown(user, slot="#own-bets"):
        return words(client_for(user).get(tournament.get_absolute_url()), slot)

    deal(cast, final, FIRST_WINS)
    assert f"30 on {final.first} Final a win pays 60" in shown(cast.odo)
    assert shown(cast.odo, "#purse a") == "Purse: 70 coins"
    for _ in range(3):
        riding.call_pass(final, actor=cast.gm)
    assert "paid 60" in shown(cast.odo)
    assert "lost" in shown(cast.aude)
    assert shown(cast.host) == ""
    riding.annul_joust(final, actor=cast.gm, reason="A misdeal.")
    assert "returned" in shown(cast.odo)

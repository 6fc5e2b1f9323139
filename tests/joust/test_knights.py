import pytest

from campaigns.services.characters import update_character
from joust.models import Joust
from joust.services import friendlies, knights, wagers
from joust.services.knights import Particulars
from tests.factories import CharacterFactory, KnightFactory
from tests.joust.moves import fresh, friendly, hold
from tests.pages import client_for, refused, soup


@pytest.fixture
def aymer(cast):
    return CharacterFactory(campaign=cast.campaign, name="Sir Aymer", owner=cast.odo)


def test_j14_a_knight_made_of_a_players_character_is_ridden_by_that_player(cast, aymer):
    def make(name, character):
        particulars = Particulars(name, character=character)
        return knights.create_knight(cast.campaign, actor=cast.gm, particulars=particulars)

    assert make("A", aymer).rider == cast.odo
    assert make("B", CharacterFactory(campaign=cast.campaign, owner=cast.gm)).rider is None
    imported, tied = make("C", None), Particulars("C", character=aymer)
    assert knights.update_knight(imported, actor=cast.gm, particulars=tied).rider == cast.odo
    # Once they are tied, a GM may still leave an absent player's knight to the site.
    assert knights.update_knight(imported, actor=cast.gm, particulars=tied).rider is None


def test_j14_a_player_takes_the_reins_from_the_site_but_not_from_another_rider(cast, aymer):
    knight = KnightFactory(campaign=cast.campaign, character=aymer)
    client, path = client_for(cast.odo), f"/knights/{knight.pk}/edit/"
    form = {
        select["name"]: (select.select_one("[selected]") or select.option)["value"]
        for select in soup(client.get(path)).select("main select")
    }
    client.post(path, form | {"name": knight.name, "rider": cast.odo.pk})
    assert fresh(knight).rider == cast.odo
    lent = KnightFactory(campaign=cast.campaign, character=aymer, rider=cast.aude)
    with refused("Only a GM can hand"):
        particulars = Particulars(lent.name, character=aymer, rider=cast.odo)
        knights.update_knight(lent, actor=cast.odo, particulars=particulars)


def test_j14_the_reins_go_with_the_character_unless_they_were_lent(cast, aymer):
    own, lent = (
        KnightFactory(campaign=cast.campaign, character=aymer, rider=rider)
        for rider in (cast.odo, cast.host)
    )
    tournament = hold(cast, [own, lent], start=False)
    for owner, rider in [
        (cast.aude, cast.aude),
        (cast.spectator, None),
        (cast.odo, cast.odo),
        (None, None),
    ]:
        version = fresh(tournament).version
        update_character(aymer, actor=cast.gm, name=aymer.name, description="", owner=owner)
        assert (fresh(own).rider, fresh(lent).rider) == (rider, cast.host)
        assert fresh(tournament).version > version


def test_a_knight_whose_only_jousts_were_called_off_with_no_bets_can_be_deleted(cast):
    idle, backed = KnightFactory.create_batch(2, campaign=cast.campaign)
    jousts = [friendly(cast, knight) for knight in (idle, backed, backed)]
    wagers.lay_bet(jousts[-1], actor=cast.odo, side=0, stake=5)
    with refused("cannot be deleted"):
        knights.delete_knight(idle, actor=cast.gm)
    for joust in jousts:
        friendlies.cancel_friendly(joust, actor=cast.gm)
    knights.delete_knight(idle, actor=cast.gm)
    with refused("cannot be deleted"):
        knights.delete_knight(backed, actor=cast.gm)
    assert list(Joust.objects.order_by("pk")) == jousts[1:]

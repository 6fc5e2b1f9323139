import pytest

from campaigns.models import Membership
from campaigns.services import members
from joust.queries.needs import needs
from joust.services import friendlies
from tests.factories import CharacterFactory, KnightFactory
from tests.joust.moves import fresh, friendly
from tests.pages import client_for, refused, words


def challenge(cast, **knight):
    second = KnightFactory(campaign=cast.campaign, **knight)
    return friendlies.start_friendly(
        cast.campaign, actor=cast.odo, first_id=None, second_id=second.pk
    )


def demote(cast, user):
    members.change_role(user.memberships.get(), actor=cast.gm, role="spectator")


@pytest.mark.parametrize(
    ("owner", "status"), [("gm", "pending"), ("spectator", "pending"), ("aude", "challenged")]
)
def test_a_knight_that_the_site_rides_waits_only_for_a_player_who_owns_it(cast, owner, status):
    character = CharacterFactory(campaign=cast.campaign, owner=getattr(cast, owner))
    joust = challenge(cast, character=character)
    assert joust.status == status
    assert "NPC" not in words(client_for(cast.odo).get(joust.get_absolute_url()), "#stage")


@pytest.mark.parametrize(
    ("actor", "ruling"), [("aude", "Hers declined the challenge."), ("odo", "was called off")]
)
def test_a_declined_challenge_says_who_declined_it(cast, actor, ruling):
    joust = challenge(cast, name="Hers", rider=cast.aude)
    friendlies.cancel_friendly(joust, actor=getattr(cast, actor))
    assert ruling in words(client_for(cast.odo).get(joust.get_absolute_url()), ".ruling")


def test_a_challenge_lapses_with_its_challengers_right_to_play(cast):
    waiting, accepted = (challenge(cast, rider=cast.aude) for _ in range(2))
    friendlies.accept_challenge(accepted, actor=cast.aude)
    demote(cast, cast.odo)
    assert (fresh(waiting).status, fresh(accepted).status) == ("cancelled", "pending")
    assert [*needs(cast.aude), *needs(cast.odo)] == []


def test_a_stored_challenge_that_outlived_its_challenger_cannot_be_accepted(cast):
    joust = challenge(cast, rider=cast.aude)
    Membership.objects.filter(user=cast.odo).delete()
    with refused("no longer plays here"):
        friendlies.accept_challenge(joust, actor=cast.aude)


@pytest.mark.parametrize(
    ("way", "rank", "promise"),
    [
        ("rank", "normal", "Your hand appears here"),
        ("rank", "non_fighter", "no cards to choose"),
        ("quick", "normal", "no cards to choose"),
        ("real", "normal", "dealt at the table"),
    ],
)
def test_only_a_rider_who_will_hold_a_hand_is_promised_one(cast, way, rank, promise):
    own = KnightFactory(campaign=cast.campaign, rider=cast.odo, rank=rank)
    page = client_for(cast.odo).get(friendly(cast, own, way=way).get_absolute_url())
    assert promise in words(page, "#controls .notice")

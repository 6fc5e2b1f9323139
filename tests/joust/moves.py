"""Moves through the services, as briefly as a test wants to say them."""

from joust.models import Guest, Joust, Tournament
from joust.queries.purses import purse
from joust.rules.cards import DECK
from joust.services import entries, friendlies, guests, riding, stands, tournaments
from tests.factories import KnightFactory

# A quick joust's deal: the first knight's three cards, then the second's.
FIRST_WINS = "KH KD 9H 7C 8C 2C"
SECOND_WINS = "7C 8C 2C KH KD 9H"
SCORELESS = "2C 3C 4C 2D 3D 4D"


def stacked(top):
    """A shuffle that puts these cards on top."""
    return lambda deck: top.split() + [card for card in DECK if card not in top.split()]


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def coins(cast, user):
    return purse(cast.campaign, user)


def friendly(cast, first=None, second=None, actor=None, **options):
    first, second = (knight or KnightFactory(campaign=cast.campaign) for knight in (first, second))
    joust = friendlies.start_friendly(
        cast.campaign, actor=actor or cast.gm, first_id=first.pk, second_id=second.pk, **options
    )
    for user in (cast.odo, cast.aude):
        if user.pk in joust.awaiting:
            friendlies.accept_challenge(joust, actor=user)
    return fresh(joust)


def deal(cast, joust, cards=""):
    riding.deal_joust(joust, actor=cast.gm, by_hand=True, shuffle=stacked(cards))
    return fresh(joust)


def ride(cast, joust, cards=FIRST_WINS):
    deal(cast, joust, cards)
    while fresh(joust).status == Joust.Status.RIDING:
        riding.call_pass(joust, actor=cast.gm)
    return fresh(joust)


def hold(cast, field, form="single", start=True, **terms):
    """A tournament of these knights, or of this many."""
    if isinstance(field, int):
        field = KnightFactory.create_batch(field, campaign=cast.campaign)
    tournament = entries.create_tournament(
        cast.campaign,
        actor=cast.gm,
        terms=entries.Terms("The Tourney", form, **{"way": "quick"} | terms),
        knight_ids=[knight.pk for knight in field],
    )
    if start:
        tournaments.start_tournament(tournament, actor=cast.gm)
    return Tournament.objects.get(pk=tournament.pk)


def match(tournament, key):
    return tournament.jousts.exclude(status__in=["annulled", "cancelled"]).get(match=key)


def withdraw(cast, tournament, seed):
    tournaments.withdraw(tournament.entrants.get(seed=seed), actor=cast.gm)


def places(tournament):
    return list(tournament.entrants.values_list("place", flat=True))


def open_stands(cast, tournament):
    stands.set_stands(tournament, actor=cast.gm, wanted=True)
    return fresh(tournament).stands


def sit(in_stands, nickname):
    """Their cookie is their nickname."""
    return guests.take_seat(in_stands, digest=Guest.digest_of(nickname), nickname=nickname)


def back(guest, joust, side, stake, **more):
    chosen = {"joust_id": joust.pk, "side": side, "stake": stake}
    return guests.back_knight(guest.stands, digest=guest.digest, **chosen, **more)

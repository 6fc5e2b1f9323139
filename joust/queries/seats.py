"""Each guest's own purse, place and bets, for their phone."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.compiled import Compiled
from joust.models import Guest, GuestBet, Stands
from joust.queries.stands import purse_counts


class Slip(NamedTuple):
    joust_id: int
    side: int
    stake: int
    payout: int
    returned: int | None


class Seat(NamedTuple):
    """All that a guest's phone shows of them."""

    nickname: str
    removed: bool
    version: int
    place: int
    # Less what is staked.
    coins: int
    # By joust.
    slips: dict[int, Slip]


@Compiled
def _guests_from(stands_id: int, low: str, high: str) -> QuerySet[Any, tuple[Any, ...]]:
    guests = Guest.objects.filter(stands=stands_id, digest__range=(low, high))
    return guests.values_list("digest", "nickname", "removed", "version", "coins")


def _slips(stands_id: int, low: str, high: str, **more: object) -> QuerySet[Any, tuple[Any, ...]]:
    bets = GuestBet.objects.filter(
        guest__stands=stands_id, guest__digest__range=(low, high), **more
    )
    return bets.values_list("guest__digest", *Slip._fields)


@Compiled
def _open_slips(stands_id: int, low: str, high: str) -> QuerySet[Any, tuple[Any, ...]]:
    return _slips(stands_id, low, high, returned=None)


@Compiled
def _slips_on(stands_id: int, low: str, high: str, joust_id: int) -> QuerySet[Any, tuple[Any, ...]]:
    return _slips(stands_id, low, high, joust=joust_id)


def seats_of(stands: Stands, digests: Collection[str], shown_id: int = 0) -> dict[str, Seat]:
    """By digest, with their open bets and any on the joust that is shown.

    It reads a span of digests, so that the same few queries serve one guest or all of them.
    """
    span, wanted = (stands.pk, min(digests), max(digests)), set(digests)
    places, ahead = {}, 0
    for coins, count in purse_counts(stands.pk):
        places[coins], ahead = ahead + 1, ahead + count
    slips = defaultdict[str, dict[int, Slip]](dict)
    for digest, *columns in _open_slips(*span) + _slips_on(*span, shown_id):
        slips[digest][columns[0]] = Slip(*columns)
    seats = {}
    for digest, nickname, removed, version, coins in _guests_from(*span):
        if digest in wanted:
            staked = sum(one.stake for one in slips[digest].values() if one.returned is None)
            place = places.get(coins, 0)
            seats[digest] = Seat(nickname, removed, version, place, coins - staked, slips[digest])
    return seats

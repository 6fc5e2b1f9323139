"""The crowd in a tournament's stands."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet, Sum

from campaigns import limits
from campaigns.compiled import Compiled
from campaigns.models import Campaign
from campaigns.search.names import Name
from campaigns.text.names import sort_key
from joust.models import Bet, Guest, GuestBet, Joust, Stands, Tournament

FATTEST = 10
# The podium has room for three of the longest nicknames, or more that are shorter.
_PODIUM_CHARACTERS = 3 * limits.NICKNAME_CHARACTERS


def open_stands_of(tournament: Tournament | None) -> Stands | None:
    stands: Stands | None = getattr(tournament, "stands", None)
    return stands if stands and stands.is_open else None


def exhibition_in(campaign: Campaign) -> Stands | None:
    """Its stands, if a visitor could take a seat in them."""
    inviting = Stands.objects.filter(is_open=True, gate_shut=False, tournament__is_exhibition=True)
    found = inviting.filter(tournament__campaign=campaign, tournament__campaign__archived=False)
    return found.select_related("tournament").first()


def has_bets(joust_id: int | None) -> bool:
    return any(kind.objects.filter(joust=joust_id).exists() for kind in (GuestBet, Bet))


def seated(stands_id: int) -> QuerySet[Guest]:
    """The fattest purse first. Of two alike, whoever came first."""
    return Guest.objects.filter(stands=stands_id, removed=False).order_by("-coins", "pk")


def guests_of(tournament: Tournament) -> QuerySet[Guest]:
    return seated(tournament.stands.pk) if hasattr(tournament, "stands") else Guest.objects.none()


def nicknames(guests: QuerySet[Guest]) -> Iterable[Name]:
    return (Name(pk, name, sort_key(name)) for pk, name in guests.values_list("pk", "nickname"))


@Compiled
def guest_by_digest(stands_id: int, digest: str) -> QuerySet[Guest]:
    return Guest.objects.filter(stands=stands_id, digest=digest)


@Compiled
def open_bets_of(guest_id: int) -> QuerySet[GuestBet]:
    return GuestBet.objects.filter(guest=guest_id, returned=None)


@Compiled
def _fattest(stands_id: int) -> QuerySet[Any, tuple[int, str, int]]:
    return seated(stands_id).values_list("number", "nickname", "coins")[:FATTEST]


def fattest(stands: Stands) -> list[tuple[str, int]]:
    """S5, S6."""
    return [
        (f"Guest {number}" if stands.hides_nicknames else nickname, coins)
        for number, nickname, coins in _fattest(stands.pk)
    ]


@Compiled
def purse_counts(stands_id: int) -> QuerySet[Any, tuple[int, int]]:
    """Each size of purse, from the fattest, with how many guests have it."""
    return seated(stands_id).order_by("-coins").values_list("coins").annotate(Count("pk"))


def headcount(stands: Stands) -> int:
    return sum(count for _, count in purse_counts(stands.pk))


class Winners(NamedTuple):
    """The guests who have the fattest purse."""

    coins: int
    nicknames: list[str]
    # How many more have as much, for whom the podium has no room.
    unnamed: int


def winners_in(stands: Stands) -> Winners | None:
    """S5. Of those who tie, whoever came first is named first."""
    if not (purses := fattest(stands)):
        return None
    most = purses[0][1]
    tied = [nickname for nickname, coins in purses if coins == most]
    room = sum(length <= _PODIUM_CHARACTERS for length in accumulate(map(len, tied)))
    count = len(tied) if len(tied) < FATTEST else purse_counts(stands.pk)[0][1]
    return Winners(most, tied[:room], count - room)


class Split(NamedTuple):
    """What is on each side of a joust."""

    backers: tuple[int, ...] = (0, 0)
    staked: tuple[int, ...] = (0, 0)

    @property
    def total(self) -> int:
        return sum(self.staked)

    @property
    def per_cents(self) -> tuple[int, int]:
        first = round(100 * self.staked[0] / self.total) if self.total else 50
        return first, 100 - first


def _by_side(bets: QuerySet[Bet] | QuerySet[GuestBet]) -> QuerySet[Any, tuple[int, int, int]]:
    return bets.values_list("side").annotate(Count("pk"), Sum("stake"))


@Compiled
def _guests_on(joust_id: int) -> QuerySet[Any, tuple[int, int, int]]:
    return _by_side(GuestBet.objects.filter(joust=joust_id))


@Compiled
def _members_on(joust_id: int) -> QuerySet[Any, tuple[int, int, int]]:
    return _by_side(Bet.objects.filter(joust=joust_id))


def split_on(joust: Joust, stands: Stands | None) -> Split:
    """With no stands, the members are the crowd."""
    rows = (_guests_on if stands else _members_on)(joust.pk)
    found = {side: (count, int(staked)) for side, count, staked in rows}
    return Split(*zip(*(found.get(side, (0, 0)) for side in (0, 1)), strict=True))

"""Every movement of the guests' coins, a whole crowd at a time. Call these under the lock."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Case, F, QuerySet, Sum, When

from joust.models import Guest, GuestBet, GuestRow, Joust
from joust.rules.stands import LEAST_COINS, top_up, top_ups_needed

Kind = GuestRow.Kind


def settle(joust: Joust, winning_side: int | None) -> None:
    """With no winning side, the stakes come back."""
    bets = joust.guest_bets.filter(returned=None)
    if not (laid := list(bets.values_list("guest", "side", "stake", "payout"))):
        return
    if winning_side is None:
        bets.update(returned=F("stake"))
    else:
        bets.update(returned=Case(When(side=winning_side, then="payout"), default=F("stake") * 0))
        gains = {pk: payout * (side == winning_side) - stake for pk, side, stake, payout in laid}
        _write(Kind.SETTLEMENT, gains, joust)
    top_up_all(Guest.objects.filter(bets__joust=joust))


def reverse(joust: Joust) -> None:
    """T7, S2."""
    settled = joust.guest_bets.exclude(returned=None)
    undone = {
        pk: stake - (back or 0)
        for pk, stake, back in settled.values_list("guest", "stake", "returned")
    }
    if not undone:
        return
    _write(Kind.REVERSAL, undone, joust)
    settled.update(returned=F("stake"))
    guests = Guest.objects.filter(bets__joust=joust)
    _take_back_top_ups(guests.filter(ledger__kind=Kind.TOP_UP), joust)
    _return_unfunded(guests)
    top_up_all(guests)


def lay_again(annulled: Joust, joust: Joust) -> None:
    bets = annulled.guest_bets.values("guest_id", "side", "stake", "payout")
    GuestBet.objects.bulk_create(GuestBet(joust=joust, **bet) for bet in bets)
    _return_unfunded(Guest.objects.filter(bets__joust=joust))


def _return_unfunded(guests: QuerySet[Guest]) -> None:
    """A bet that was made with winnings that are now undone is off, unless it has been dealt."""
    open_bets = GuestBet.objects.filter(guest__in=guests, returned=None)
    staked = open_bets.values_list("guest", "guest__coins").annotate(Sum("stake"))
    short = [pk for pk, coins, stakes in staked if stakes > coins]
    open_bets.filter(guest__in=short, joust__dealt_at=None).delete()


def top_up_all(guests: QuerySet[Guest]) -> None:
    """S2."""
    poor = guests.filter(coins__lt=LEAST_COINS, removed=False)
    waiting = GuestBet.objects.filter(guest__in=poor, returned=None).values("guest")
    purses = poor.exclude(pk__in=waiting).values_list("pk", "coins")
    _write(Kind.TOP_UP, {pk: top_up(coins) for pk, coins in purses})


def _take_back_top_ups(guests: QuerySet[Guest], joust: Joust) -> None:
    rows = GuestRow.objects.filter(guest__in=guests).order_by("pk")
    annulled = set(rows.filter(kind=Kind.REVERSAL).values_list("joust", flat=True))
    histories, granted = defaultdict(list), defaultdict[int, int](int)
    for pk, joust_id, kind, amount in rows.values_list("guest", "joust", "kind", "amount"):
        if kind in (Kind.TOP_UP, Kind.TAKEN_BACK):
            granted[pk] += amount
        if kind == Kind.TOP_UP or (kind == Kind.SETTLEMENT and joust_id not in annulled):
            histories[pk].append((amount, kind == Kind.TOP_UP))
    spare = {pk: min(0, top_ups_needed(histories[pk]) - total) for pk, total in granted.items()}
    _write(Kind.TAKEN_BACK, spare, joust)


def _write(kind: str, amounts: Mapping[int, int], joust: Joust | None = None) -> None:
    """`amounts` are by guest. A crowd has few different ones, so each is one update."""
    by_amount = defaultdict(list)
    for pk, amount in amounts.items():
        if amount:
            by_amount[amount].append(pk)
    GuestRow.objects.bulk_create(
        GuestRow(guest_id=pk, joust=joust, kind=kind, amount=amount)
        for amount, pks in by_amount.items()
        for pk in pks
    )
    for amount, pks in by_amount.items():
        Guest.objects.filter(pk__in=pks).update(coins=F("coins") + amount)

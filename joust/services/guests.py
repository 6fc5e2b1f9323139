"""What a guest does: take a seat, and bet. A guest is known by the digest of their cookie."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from http import HTTPStatus

from django.db.models import QuerySet

from campaigns import limits
from campaigns.compiled import Compiled, CompiledUpdate
from campaigns.refusal import Refusal, conflict, enforce, forbidden
from campaigns.services.locking import check_key, key_spent, locked
from campaigns.text import clean_line
from campaigns.text.names import nickname_key
from joust import access
from joust.models import Guest, GuestBet, GuestRow, Joust, Stands, Tournament
from joust.queries import bars
from joust.queries.stands import guest_by_digest, open_bets_of
from joust.rules.odds import payout
from joust.rules.stands import GUEST_COINS
from joust.services.drawing import heed_bet
from joust.services.exhibitions import make_way
from joust.services.wagers import check_stake, stir_crowd


@contextmanager
def _in_the(stands: Stands) -> Iterator[Stands]:
    """The stands as they are under the lock. Nothing that a member's page shows may change."""
    with locked(stands.tournament.campaign_id, None, keeps_edition=True, stirs=False) as viewer:
        stands = access.stands_by_code(stands.code)
        if viewer.campaign.archived:
            raise conflict("This tournament has been put away for now.", code="archived")
        yield stands
        stir_crowd(stands.tournament_id)


def take_seat(stands: Stands, *, digest: str, nickname: str) -> Guest:
    """S1. A browser that has a seat keeps it, so a second tap does no harm.

    An exhibition has no GM at hand to remove a nickname, so it gives each guest a number.
    """
    with _in_the(stands) as stands:
        if stands.tournament.is_exhibition:
            make_way(stands)
            nickname = f"Guest {stands.guests.count() + 1}"
        if guest := guest_by_digest.first(stands.pk, digest):
            return _unless_removed(guest)
        enforce(bars.to_taking_a_seat(stands))
        nickname = clean_line(nickname, "Your nickname", limits.NICKNAME_CHARACTERS)
        if not (key := nickname_key(nickname)):
            raise Refusal("Your nickname needs something that can be seen.", code="empty")
        if stands.guests.filter(nickname_key=key).exists():
            raise conflict("Someone here has that nickname. Choose another.", code="name-taken")
        if (number := stands.guests.count() + 1) > limits.GUESTS:
            raise conflict(f"The stands are full: they hold {limits.GUESTS:,}.", code="stands-full")
        guest = stands.guests.create(
            number=number, nickname=nickname, nickname_key=key, digest=digest, coins=GUEST_COINS
        )
        guest.ledger.create(kind=GuestRow.Kind.OPENING, amount=GUEST_COINS)
        return guest


@Compiled
def _joust_in(tournament_id: int, pk: int) -> QuerySet[Joust]:
    return Joust.objects.filter(tournament=tournament_id, pk=pk).defer("deal", "passes", "awaiting")


@Compiled
def _bet_on(joust_id: int, guest_id: int) -> QuerySet[GuestBet]:
    return GuestBet.objects.filter(joust=joust_id, guest=guest_id)


@CompiledUpdate
def _set_version(pk: int, version: int) -> tuple[QuerySet[Guest], dict[str, int]]:
    return Guest.objects.filter(pk=pk), {"version": version}


def back_knight(
    stands: Stands,
    *,
    digest: str,
    joust_id: int,
    side: int,
    stake: int,
    key: str = "",
    received_at: datetime | None = None,
) -> GuestBet:
    """S3, S4. It takes the place of any bet that they have on that joust."""
    check_key(key)
    with _in_the(stands) as stands:
        if (guest := guest_by_digest.first(stands.pk, digest)) is None:
            raise forbidden("Choose a nickname before you bet.", code="not-a-guest")
        _unless_removed(guest)
        if (joust := _joust_in.first(stands.tournament_id, joust_id)) is None:
            raise Refusal("That is not a joust of this tournament.", code="unknown-joust")
        bet = _bet_on.first(joust.pk, guest.pk) or GuestBet(guest_id=guest.pk, joust_id=joust.pk)
        if key and (earlier := [one for one in bet.sent if one[0] == key]):
            if earlier != [[key, side, stake]]:
                raise key_spent()
            return bet
        enforce(_bar_to_backing(stands.tournament, joust, bet, received_at))
        elsewhere = sum(one.stake for one in open_bets_of(guest.pk) if one.pk != bet.pk)
        check_stake(side, stake, guest.coins - elsewhere)
        bet.side, bet.stake, bet.payout = side, stake, payout(stake, joust.chances[side])
        bet.sent.append([key, side, stake])
        bet.save()
        _set_version(guest.pk, guest.version + 1)
        heed_bet(stands.tournament)
        return bet


def _bar_to_backing(
    tournament: Tournament, joust: Joust, bet: GuestBet, received_at: datetime | None
) -> Refusal | None:
    if len(bet.sent) >= limits.CHANGES_OF_A_BET:
        sentence = f"A bet can be changed {limits.CHANGES_OF_A_BET} times. Your last one stands."
        return Refusal(sentence, HTTPStatus.TOO_MANY_REQUESTS, "too-many-moves")
    # S4: it was queued behind the deal, so its maker had seen no card.
    was_in_time = received_at and joust.dealt_at and received_at < joust.dealt_at
    if was_in_time and joust.status == Joust.Status.RIDING and not joust.closed_to_bets:
        return None
    if joust.takes_bets and joust.pk != tournament.next_joust_id:
        return conflict("The stands bet only on the next joust.", code="not-next")
    return bars.to_betting(joust)


def _unless_removed(guest: Guest) -> Guest:
    if guest.removed:
        raise forbidden("A GM has removed you from these stands.", code="removed")
    return guest

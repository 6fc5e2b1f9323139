"""A guest's own slot. Their socket brings it, so a result costs a whole hall no request."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NoReturn

from django.http import Http404
from django.template.defaultfilters import pluralize, truncatechars
from django.utils.html import format_html

from campaigns.live.topics import Guests, Mark
from campaigns.prose import isolated
from joust import access
from joust.hall import PHONES, moment_of
from joust.models import Guest, Joust, Tournament
from joust.queries.seats import Seat, Slip, seats_of
from joust.rules.stands import LEAST_COINS
from joust.templatetags.cards import ordinal

COOKIE = "guest"


def seats_in(tournament: Tournament, secrets: Sequence[str]) -> list[Seat | None]:
    """For each of these cookies."""
    moment, digests = moment_of(tournament), [Guest.digest_of(one) for one in secrets]
    shown_id = moment["closed"].pk if moment["closed"] else 0
    seats = seats_of(tournament.stands, digests, shown_id)
    return [seats.get(digest) for digest in digests]


def slot_of(seat: Seat, tournament: Tournament, moment: dict[str, Any]) -> str:
    """No template, since thousands are made for each result. seat.js reads its attributes."""
    slip = moment["upcoming"] and seat.slips.get(moment["upcoming"].joust.pk)
    return format_html(
        '<div id="you" data-own data-stamp="{}" data-side="{}" data-stake="{}" data-most="{}"{}>'
        '<p class="nickname"><bdi>{}</bdi></p><p class="place">{}</p>'
        '<p class="coins">{} coin{}</p><p class="slip" role="status">{}</p></div>',
        tournament.version + seat.version,
        *((slip.side, slip.stake, seat.coins + slip.stake) if slip else ("", "", seat.coins)),
        " data-removed" * seat.removed,
        seat.nickname,
        ordinal(seat.place),
        *(f"{seat.coins:,}", pluralize(seat.coins)),
        _sentence(seat, moment),
    )


def _sentence(seat: Seat, moment: dict[str, Any]) -> str:
    if seat.removed:
        return "A GM has removed you from these stands."
    stage = moment["stage"] if moment["is_riding"] else moment["upcoming"]
    if stage and (slip := seat.slips.get(stage.joust.pk)):
        name = isolated(truncatechars(stage.sides[slip.side].knight.name, 40))
        return f"{slip.stake:,} on {name}. A win returns {slip.payout:,}."
    if moment["is_riding"]:
        return "You have no bet on this joust."
    if moment["closed"] and (slip := seat.slips.get(moment["closed"].pk)):
        return _result(slip, moment["closed"], seat.coins) + _staked_later(seat)
    is_open = moment["upcoming"] and moment["upcoming"].joust.takes_bets
    return f"Choose a stake, and tap a shield.{_staked_later(seat)}" if is_open else ""


def _staked_later(seat: Seat) -> str:
    """An annulled joust is ridden again before the one that a guest had already backed."""
    staked = sum(slip.stake for slip in seat.slips.values() if slip.returned is None)
    return f" You have {staked:,} on a later joust." if staked else ""


def _result(slip: Slip, joust: Joust, coins: int) -> str:
    if joust.status == Joust.Status.ANNULLED:
        return "A joust was annulled, so your bet on it is undone."
    if joust.status != Joust.Status.FINISHED or joust.winning_side is None:
        return f"Nobody won that joust in the lists, so your {slip.stake:,} came back."
    if slip.returned:
        return f"You won! Your {slip.stake:,} returned {slip.returned:,}."
    floor = f" Nobody is left with fewer than {LEAST_COINS}." * (coins == LEAST_COINS)
    return f"You lost {slip.stake:,}.{floor}"


def _marks(pk: int, secrets: Sequence[str]) -> list[Mark]:
    tournament = access.tournament_by_id.get_or_404(pk)
    moment = moment_of(tournament)
    return [
        Mark("guest", slot_of(seat, tournament, moment) if seat else "")
        for seat in seats_in(tournament, secrets)
    ]


def _nobody(visitor: object, pk: int) -> NoReturn:
    """Only the address of open stands lets a socket in, even in a public campaign."""
    raise Http404


STANDS = replace(
    PHONES.kind,
    campaign_for=_nobody,
    guests=Guests(COOKIE, lambda pk: Tournament.versions([pk]), _marks),
)

"""A guest's own slot. Their socket brings it, so a result costs a whole hall no request."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.template.defaultfilters import pluralize, truncatechars
from django.utils.html import format_html

from campaigns.live.topics import Guests, Mark
from campaigns.prose import isolated
from joust import access
from joust.hall import PHONES, moment_of
from joust.models import Guest, Tournament
from joust.queries.stands import Seat, seats_of
from joust.templatetags.cards import ordinal

COOKIE = "guest"


def seats_in(tournament: Tournament, secrets: Sequence[str]) -> list[Seat | None]:
    """For each of these cookies."""
    moment, digests = moment_of(tournament), [Guest.digest_of(one) for one in secrets]
    shown_id = moment["stage"].joust.pk if moment["stage"] else 0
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
    stages = [moment["stage"], moment["upcoming"]][:: 1 if moment["is_riding"] else -1]
    for stage in filter(None, stages):
        if slip := seat.slips.get(stage.joust.pk):
            if slip.returned is None:
                name = isolated(truncatechars(stage.sides[slip.side].knight.name, 40))
                return f"{slip.stake:,} on {name}. A win returns {slip.payout:,}."
            if not stage.winner:
                return f"A draw: your {slip.stake:,} came back."
            return f"You won {slip.returned:,}!" if slip.returned else f"You lost {slip.stake:,}."
    if moment["is_riding"]:
        return "You have no bet on this joust."
    is_open = moment["upcoming"] and moment["upcoming"].joust.takes_bets
    return "Choose a stake, and tap a shield." if is_open else ""


def _marks(pk: int, secrets: Sequence[str]) -> list[Mark]:
    tournament = access.tournament_by_id.get_or_404(pk)
    moment = moment_of(tournament)
    return [
        Mark("guest", slot_of(seat, tournament, moment) if seat else "")
        for seat in seats_in(tournament, secrets)
    ]


STANDS = replace(PHONES.kind, guests=Guests(COOKIE, lambda pk: Tournament.versions([pk]), _marks))

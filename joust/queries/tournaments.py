"""A tournament's page: its bracket, its standings, and the joust in the lists."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q, QuerySet

from campaigns.access import Viewer
from campaigns.models import User
from joust import access
from joust.models import Bet, Entrant, Joust, Tournament
from joust.queries.bracket import sections_of
from joust.queries.draws import Draw, draw_of, entrants_of
from joust.queries.knights import knights_in
from joust.queries.purses import takes_wagers
from joust.queries.stage import controls_of, hand_of, purse_and_bets, stage_of

BETS_SHOWN = 5


def tournaments_in(viewer: Viewer) -> QuerySet[Tournament]:
    tournaments = viewer.campaign.tournaments.select_related("champion")
    counted = tournaments.annotate(knight_count=Count("entrants"))  # type: ignore[no-redef]
    return counted.order_by("-pk")


def in_the_lists(draw: Draw) -> tuple[Joust | None, Joust | None]:
    """The joust to show, and the next to be dealt."""
    jousts, pending = _jousts_in(draw.tournament), draw.in_status(Joust.Status.PENDING)
    upcoming = jousts.filter(pk=pending[0] if pending else 0).first()
    # The joust that has been riding longest, or else the one that ended last.
    current = (
        jousts.filter(status=Joust.Status.RIDING).order_by("dealt_at").first()
        or jousts.filter(status=Joust.Status.FINISHED).order_by("ended_at").last()
        or upcoming
    )
    return current, upcoming


def hand_in(viewer: Viewer, tournament: Tournament) -> dict[str, Any] | None:
    """Of a rider's hands, the first in which they have a card to choose."""
    ridden = _jousts_in(tournament).filter(
        Q(first_rider=viewer.user) | Q(second_rider=viewer.user), status=Joust.Status.RIDING
    )
    hands = (hand_of(viewer, one) for one in ridden.order_by("dealt_at"))
    return max(filter(None, hands), key=lambda hand: hand["can_choose"], default=None)


def bets_in(user: User, tournament: Tournament) -> QuerySet[Bet]:
    return Bet.objects.filter(joust__tournament=tournament, user=user).order_by("-pk")


def tournament_page(tournament: Tournament, viewer: Viewer | None = None) -> dict[str, Any]:
    draw = draw_of(tournament, entrants_of(tournament))
    current, upcoming = in_the_lists(draw)
    context = {
        "topic": tournament,
        "tournament": tournament,
        "entrants": draw.entrants,
        "field": _field(tournament, draw.entrants),
        "champion": next(
            (one for one in draw.entrants if one.knight_id == tournament.champion_id), None
        ),
        "stage": current and stage_of(current),
        "upcoming": upcoming and stage_of(upcoming),
        "takes_wagers": takes_wagers(tournament.campaign),
        "sections": sections_of(draw),
        "standings": []
        if tournament.takes_entries
        else [(one, draw.entrant(one.seed)) for one in draw.standings],
        "annulled": list(
            _jousts_in(tournament).filter(status=Joust.Status.ANNULLED).order_by("pk")
        ),
    }
    if viewer is None or viewer.user is None:
        return context | {"viewer": viewer}
    entered = {entrant.knight_id for entrant in draw.entrants}
    # Bets on the next joust are shown with its odds.
    laid = bets_in(viewer.user, tournament).exclude(joust=upcoming)
    own = {
        "viewer": viewer,
        "hand": hand_in(viewer, tournament),
        "controls": current and controls_of(viewer, current),
        "laid_bets": list(laid.select_related("joust__first", "joust__second")[:BETS_SHOWN]),
        "has_knights_to_enter": viewer.is_gm
        and tournament.takes_entries
        and viewer.campaign.knights.exclude(entries__tournament=tournament).exists(),
        "own_entrants": [one for one in draw.entrants if access.keeps(viewer, one.knight)],
        "own_knights": [
            knight
            for knight in knights_in(viewer).filter(
                Q(rider=viewer.user) | Q(character__owner=viewer.user)
            )
            if knight.pk not in entered
        ],
    }
    return context | own | purse_and_bets(viewer, upcoming)


def _jousts_in(tournament: Tournament) -> QuerySet[Joust]:
    return access.jousts_in_full().filter(tournament=tournament)


def _field(tournament: Tournament, entrants: Sequence[Entrant]) -> Sequence[Entrant]:
    """Until the start, only seeds that are set by hand mean anything."""
    if tournament.seeding == Tournament.Seeding.HAND:
        return entrants
    return sorted(entrants, key=lambda one: bytes(one.knight.sort_key))

"""A tournament's page: its bracket, its standings, and the joust in the lists."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from campaigns.access import Viewer
from campaigns.compiled import Compiled
from campaigns.live.cache import shared_rows
from campaigns.models import User, unshown
from joust import access
from joust.models import Bet, Entrant, HouseScoring, Joust, Tournament
from joust.queries.bracket import rounds_in_play, sections_of
from joust.queries.draws import Draw, draw_of
from joust.queries.jousts import ridden_by
from joust.queries.knights import kept_by, knights_in
from joust.queries.purses import takes_wagers
from joust.queries.stage import controls_of, hand_of, purse_and_bets, stage_of
from joust.queries.standings import tables_of
from joust.queries.stands import open_stands_of

BETS_SHOWN = 5


def tournaments_in(viewer: Viewer) -> QuerySet[Tournament]:
    tournaments = viewer.campaign.tournaments.select_related("champion", "stands")
    dealt = Joust.objects.filter(tournament=OuterRef("pk")).exclude(dealt_at=None)
    counted = tournaments.annotate(knight_count=Count("entrants"), has_a_deal=Exists(dealt))  # type: ignore[no-redef]
    return counted.order_by("-pk")


@Compiled
def _riding_in(tournament_id: int) -> QuerySet[Any, tuple[int, int | None, int | None, int]]:
    riding = Joust.objects.filter(tournament=tournament_id, status=Joust.Status.RIDING)
    return riding.order_by("dealt_at").values_list("pk", "first_rider", "second_rider", "version")


@Compiled
def _last_ended_in(tournament_id: int) -> QuerySet[Any, tuple[int]]:
    ended = Joust.objects.filter(tournament=tournament_id, status=Joust.Status.FINISHED)
    return ended.order_by("-ended_at").values_list("pk")[:1]


def in_the_lists(draw: Draw) -> tuple[Joust | None, Joust | None]:
    """The joust to show, and the next to be dealt."""
    pk, pending = draw.tournament.pk, draw.in_status(Joust.Status.PENDING)
    upcoming = access.joust_by_id.first(pending[0]) if pending else None
    # The joust that has been riding longest, or else the one that ended last.
    shown = _riding_in.first(pk) or _last_ended_in.first(pk)
    return access.joust_by_id.first(shown[0]) if shown else upcoming, upcoming


def hand_in(viewer: Viewer, tournament: Tournament) -> dict[str, Any] | None:
    """Of a rider's hands, the first in which they have a card to choose."""
    riding = access.jousts_in_full().filter(tournament=tournament, status=Joust.Status.RIDING)
    ridden = riding.filter(ridden_by(viewer.user))
    hands = (hand_of(viewer, one) for one in ridden.order_by("dealt_at"))
    return max(filter(None, hands), key=lambda hand: hand["can_choose"], default=None)


def bets_in(user: User, tournament: Tournament) -> QuerySet[Bet]:
    return Bet.objects.filter(joust__tournament=tournament, user=user).order_by("-pk")


@Compiled
def _entrants_in(tournament_id: int) -> QuerySet[Entrant]:
    return (
        Entrant.objects.filter(tournament=tournament_id)
        .select_related("knight__character", "knight__rider")
        .defer("knight__character__description", *unshown("knight__rider"))
    )


@Compiled
def _annulled_in(tournament_id: int) -> QuerySet[Joust]:
    annulled = Joust.objects.filter(tournament=tournament_id, status=Joust.Status.ANNULLED)
    return annulled.select_related("first", "second").order_by("pk")


@Compiled
def _riders_waiting(tournament_id: int) -> QuerySet[Any, tuple[int | None, int | None]]:
    pending = Joust.objects.filter(tournament=tournament_id, status=Joust.Status.PENDING)
    ridden = pending.filter(Q(first_rider__isnull=False) | Q(second_rider__isnull=False))
    return ridden.values_list("first_rider", "second_rider")


def shared_draw(tournament: Tournament) -> Draw:
    """One whose boxes can each be rendered once."""
    return draw_of(tournament, shared_rows(_entrants_in, tournament.pk))


def tournament_page(tournament: Tournament, viewer: Viewer | None = None) -> dict[str, Any]:
    """With no viewer, what everyone sees."""
    draw = shared_draw(tournament)
    current, upcoming = in_the_lists(draw)
    rounds = rounds_in_play(draw)
    kept, ridden = defaultdict(list), defaultdict(list)
    for entrant in draw.entrants:
        for user_id in set(entrant.knight.keeper_ids):
            kept[user_id].append(entrant)
    for pk, *rider_ids, version in _riding_in(tournament.pk):
        for rider_id in filter(None, rider_ids):
            ridden[rider_id].append((pk, version))
    to_ride = Counter(
        rider_id for pair in _riders_waiting(tournament.pk) for rider_id in pair if rider_id
    )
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
        "sections": sections_of(draw, rounds),
        "has_more_rounds": rounds is not None,
        "has_a_knockout": tournament.is_knockout or bool(draw.drawn_for_knockout),
        "plan": draw.plan,
        "groups": list(draw.group_tables),
        "tables": [] if tournament.takes_entries else tables_of(draw),
        "house": HouseScoring.of(tournament.campaign) if tournament.takes_entries else tournament,
        "standings": []
        if tournament.takes_entries
        else [(one, draw.entrant(one.seed)) for one in draw.standings],
        "annulled": _annulled_in(tournament.pk),
        "kept_by": dict(kept),
        "ridden_by": dict(ridden),
        "to_ride": dict(to_ride),
        "stands": open_stands_of(tournament),
        "viewer": None,
    }
    return context | own_share_of_tournament(context, viewer) if viewer else context


@Compiled
def _latest_bets(tournament_id: int, user_id: int, but_joust_id: int) -> QuerySet[Bet]:
    bets = bets_in(User(pk=user_id), Tournament(pk=tournament_id)).exclude(joust=but_joust_id)
    return bets.select_related("joust__first", "joust__second")[:BETS_SHOWN]


def own_share_of_tournament(shared: Mapping[str, Any], viewer: Viewer) -> dict[str, Any]:
    tournament, user = shared["tournament"], viewer.user
    if user is None:
        return {"viewer": viewer}
    current, upcoming = (one and one.joust for one in (shared["stage"], shared["upcoming"]))
    kept = shared["kept_by"].get(user.pk, []) if viewer.can_play else []
    own: dict[str, Any] = {
        "viewer": viewer,
        "hand": hand_in(viewer, tournament) if user.pk in shared["ridden_by"] else None,
        "controls": current and controls_of(viewer, current),
        "own_entrants": kept,
        "own_to_ride": shared["to_ride"].get(user.pk, 0),
        "rides_next": upcoming if upcoming and user.pk in upcoming.rider_ids else None,
        "managed": [_in(tournament, one) for one in (shared["entrants"] if viewer.is_gm else kept)],
    }
    if viewer.role:
        # Bets on the next joust are shown with its odds.
        next_id = upcoming.pk if upcoming else 0
        own["laid_bets"] = shared_rows(_latest_bets, tournament.pk, user.pk, next_id)
    if tournament.takes_entries:
        free = knights_in(viewer).exclude(entries__tournament=tournament)
        own["has_knights_to_enter"] = viewer.is_gm and free.exists()
        own["own_knights"] = list(free.filter(kept_by(user.pk)))
    return own | purse_and_bets(viewer, upcoming)


def _in(tournament: Tournament, shared: Entrant) -> Entrant:
    entrant = copy(shared)
    entrant.tournament = tournament
    return entrant


def _field(tournament: Tournament, entrants: Sequence[Entrant]) -> Sequence[Entrant]:
    """Until the start, only seeds that are set by hand mean anything."""
    if tournament.seeding == Tournament.Seeding.HAND:
        return entrants
    return sorted(entrants, key=lambda one: bytes(one.knight.sort_key))

"""Whoever can see a campaign sees its jousts. A watch link, or a seat, opens one tournament."""

from http import HTTPStatus

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer, Visitor, viewer_of
from campaigns.compiled import Compiled
from campaigns.models import Role
from campaigns.refusal import Refusal, forbidden
from joust.models import Entrant, Guest, Joust, Knight, Stands, Tournament


def jousts_in_full() -> QuerySet[Joust]:
    return Joust.objects.select_related(
        "campaign",
        "tournament",
        "first__character",
        "second__character",
        "first_rider",
        "second_rider",
    ).defer("first__character__description", "second__character__description")


@Compiled
def joust_by_id(pk: int) -> QuerySet[Joust]:
    return jousts_in_full().select_related("campaign__book").filter(pk=pk)


@Compiled
def tournament_by_id(pk: int) -> QuerySet[Tournament]:
    return Tournament.objects.select_related("campaign__book", "stands").filter(pk=pk)


def knights_in_full() -> QuerySet[Knight]:
    """A friendly that was called off before anyone bet on it is no history."""
    jousts = Joust.objects.filter(
        Q(first=OuterRef("pk")) | Q(second=OuterRef("pk")),
        ~Q(status=Joust.Status.CANCELLED) | Q(bets__isnull=False),
    )
    has_history = Exists(Entrant.objects.filter(knight=OuterRef("pk"))) | Exists(jousts)
    knights = Knight.objects.select_related("campaign", "character", "rider")
    return knights.annotate(has_history=has_history)  # type: ignore[no-redef]


def joust_for(visitor: Visitor, pk: int) -> tuple[Viewer, Joust]:
    joust = joust_by_id.get_or_404(pk)
    return viewer_of(visitor, joust.campaign), joust


def knight_for(visitor: Visitor, pk: int) -> tuple[Viewer, Knight]:
    knight = get_object_or_404(knights_in_full(), pk=pk)
    return viewer_of(visitor, knight.campaign), knight


def tournament_for(visitor: Visitor, pk: int) -> tuple[Viewer, Tournament]:
    tournament = tournament_by_id.get_or_404(pk)
    return viewer_of(visitor, tournament.campaign), tournament


def with_watch_links() -> QuerySet[Tournament]:
    """A deleted campaign's rows outlast it for a while, and its links must not."""
    return Tournament.objects.filter(campaign__deleted=False).exclude(watch_token="")


def watch_tokens(ids: list[int]) -> dict[int, str]:
    return dict(with_watch_links().filter(pk__in=ids).values_list("pk", "watch_token"))


def tournament_by_token(token: str) -> Tournament:
    return get_object_or_404(with_watch_links().select_related("campaign"), watch_token=token)


def entrant_for(visitor: Visitor, pk: int) -> tuple[Viewer, Entrant]:
    entrants = Entrant.objects.select_related("tournament__campaign", "knight__character")
    entrant = get_object_or_404(entrants, pk=pk)
    return viewer_of(visitor, entrant.tournament.campaign), entrant


def open_stands() -> QuerySet[Stands]:
    return Stands.objects.filter(is_open=True, tournament__campaign__deleted=False)


@Compiled
def _stands_at(code: str) -> QuerySet[Stands]:
    return open_stands().select_related("tournament__campaign").filter(code=code)


def stands_by_code(code: str) -> Stands:
    """It may have been typed on a phone, which likes capitals."""
    if found := _stands_at.first(code.lower()):
        return found
    sentence = "No stands are open at this address. Check it against the big screen."
    raise Refusal(sentence, HTTPStatus.NOT_FOUND, "no-stands")


def guest_for(visitor: Visitor, pk: int) -> tuple[Viewer, Guest]:
    guest = get_object_or_404(Guest.objects.select_related("stands__tournament__campaign"), pk=pk)
    viewer = viewer_of(visitor, guest.stands.tournament.campaign)
    if not viewer.has_gm_role:
        raise Http404
    return viewer, guest


def keeps(viewer: Viewer, knight: Knight) -> bool:
    return viewer.can_play and any(map(viewer.is_user, knight.keeper_ids))


def require_keeper(viewer: Viewer, knight: Knight) -> None:
    if not (viewer.is_gm or keeps(viewer, knight)):
        raise forbidden(f"Only a GM, or whoever rides {knight}, can do that.", "not-your-knight")


def calls(viewer: Viewer, joust: Joust) -> bool:
    return viewer.is_gm or (viewer.can_play and viewer.is_user(joust.started_by_id))


def require_caller(viewer: Viewer, joust: Joust) -> None:
    if not calls(viewer, joust):
        raise forbidden("Only whoever started the joust, or a GM, can do that.", "not-the-caller")


def side_ridden_by(viewer: Viewer, joust: Joust) -> int | None:
    """J13: the only side whose hand this viewer may see. Being a GM counts for nothing."""
    sides = (side for side in (0, 1) if viewer.is_user(joust.rider_ids[side]))
    return next(sides, None) if viewer.can_play else None


def require_rider(viewer: Viewer, joust: Joust) -> None:
    if side_ridden_by(viewer, joust) is None:
        raise forbidden("Only a knight's rider plays their cards.", "not-the-rider")


def require_party(viewer: Viewer, joust: Joust) -> None:
    """Whoever calls it, or keeps either knight."""
    if not any(keeps(viewer, knight) for knight in joust.knights):
        require_caller(viewer, joust)


def require_yielder(viewer: Viewer, joust: Joust, side: int | None = None) -> None:
    """A rider yields for their own knight, and a GM for either."""
    own = side_ridden_by(viewer, joust)
    if own is None or side not in (None, own):
        viewer.require_gm()


def require_purse(role: Role | None) -> None:
    if role is None:
        raise forbidden("Only a member of this campaign has a purse to bet from.", "not-a-member")


def may_enter(viewer: Viewer, tournament: Tournament) -> bool:
    return viewer.is_gm or (viewer.can_play and tournament.players_may_enter)

"""Knights and their records, and lists of jousts and tournaments."""

from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from campaigns.access import Viewer
from campaigns.models import User
from campaigns.queries import live_memberships
from joust.models import Horse, Joust, Knight, Tournament

_UNENDED = (Joust.Status.CHALLENGED, Joust.Status.PENDING, Joust.Status.RIDING)


def knights_in(viewer: Viewer) -> QuerySet[Knight]:
    return viewer.campaign.knights.select_related("rider", "character")


def tournaments_in(viewer: Viewer) -> QuerySet[Tournament]:
    tournaments = viewer.campaign.tournaments.select_related("champion")
    return tournaments.annotate(knight_count=Count("entrants")).order_by("-pk")


def friendlies_in(viewer: Viewer) -> QuerySet[Joust]:
    friendlies = viewer.campaign.jousts.filter(tournament=None)
    return _listed(friendlies.exclude(status=Joust.Status.CANCELLED))


def jousts_awaiting(user: User) -> QuerySet[Joust]:
    ridden = Q(first_rider=user) | Q(second_rider=user)
    return _listed(
        Joust.objects.filter(
            ridden, status__in=_UNENDED, campaign__in=live_memberships(user).values("campaign")
        )
    )


def jousts_of(knight: Knight) -> QuerySet[Joust]:
    return Joust.objects.filter(Q(first=knight) | Q(second=knight))


def withdrawn_from(joust: Joust) -> list[Knight]:
    """Those of its two knights who have since left its tournament."""
    gone = Knight.objects.filter(entries__tournament=joust.tournament_id, entries__withdrawn=True)
    return list(gone.filter(pk__in=joust.knight_ids))


def unended(jousts: QuerySet[Joust]) -> QuerySet[Joust]:
    return jousts.filter(status__in=_UNENDED)


def record_of(knight: Knight) -> dict[str, Any]:
    """Walkovers and annulled jousts are listed, but do not count."""
    won = Q(first=knight, winning_side=0) | Q(second=knight, winning_side=1)
    record = (
        jousts_of(knight)
        .filter(status=Joust.Status.FINISHED)
        .aggregate(
            ridden=Count("pk"), won=Count("pk", won), drawn=Count("pk", Q(winning_side=None))
        )
    )
    horses = Horse.objects.filter(Q(winner=knight) | Q(loser=knight)).aggregate(
        horses_won=Sum("count", filter=Q(winner=knight), default=0),
        horses_lost=Sum("count", filter=Q(loser=knight), default=0),
    )
    return {
        **record,
        **horses,
        "lost": record["ridden"] - record["won"] - record["drawn"],
        "honours": knight.entries.exclude(place=None)
        .select_related("tournament")
        .order_by("place", "-pk"),
        "jousts": _listed(jousts_of(knight).exclude(status=Joust.Status.CANCELLED)),
    }


def _listed(jousts: QuerySet[Joust]) -> QuerySet[Joust]:
    return jousts.defer("deal").select_related("first", "second", "tournament").order_by("-pk")

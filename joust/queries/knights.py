"""Knights and their records."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Case, Count, Q, QuerySet, Sum, When

from campaigns.access import Viewer
from campaigns.models import Campaign
from campaigns.search.names import Menu, Name
from joust import access
from joust.models import Horse, Joust, Knight, Tournament
from joust.queries.jousts import jousts_of, listed
from joust.rules.hands import Rank


def knights_in(viewer: Viewer) -> QuerySet[Knight]:
    return viewer.campaign.knights.select_related("rider", "character")


def kept_by(user_id: int) -> Q:
    """As `Knight.keeper_ids`, for a query."""
    return Q(rider=user_id) | Q(character__owner=user_id)


def foremost(viewer: Viewer, most: int) -> list[Knight]:
    """The reader's own knights, then other players', and always a few NPCs to challenge."""
    unkept, user_id = Q(rider=None, character__owner=None), viewer.user.pk if viewer.user else 0
    order = Case(When(kept_by(user_id), then=0), default=1), "sort_key", "pk"
    kept = list(knights_in(viewer).exclude(unkept).order_by(*order)[:most])
    return [*kept, *knights_in(viewer).filter(unkept)[: max(most // 2, most - len(kept))]]


def knight_menu(campaign: Campaign) -> Menu:
    return Menu(campaign.knights.all(), campaign, "knight_names", _ranked_names)


def _ranked_names(knights: QuerySet[Knight]) -> Iterable[Name]:
    for pk, name, key, rank in knights.values_list("pk", "name", "sort_key", "rank"):
        yield Name(pk, name, bytes(key), Rank(rank).label)


def knights_to_enter(viewer: Viewer, tournament: Tournament) -> list[Knight]:
    free = knights_in(viewer).exclude(entries__tournament=tournament)
    return [one for one in free if viewer.is_gm or access.keeps(viewer, one)]


def withdrawn_from(joust: Joust) -> list[Knight]:
    """Those of its two knights who have since left its tournament."""
    gone = Knight.objects.filter(entries__tournament=joust.tournament_id, entries__withdrawn=True)
    return list(gone.filter(pk__in=joust.knight_ids))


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
        "jousts": listed(jousts_of(knight).exclude(status=Joust.Status.CANCELLED)),
    }

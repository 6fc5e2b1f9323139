"""Lists of jousts."""

from django.db.models import Q, QuerySet

from campaigns.access import Viewer
from campaigns.models import User
from campaigns.queries import live_campaign_ids
from joust.models import Joust, Knight, Tournament
from joust.queries.stands import open_stands_of

_UNENDED = (Joust.Status.CHALLENGED, Joust.Status.PENDING, Joust.Status.RIDING)


def ridden_by(user: User | None) -> Q:
    return Q(first_rider=user) | Q(second_rider=user)


def friendlies_in(viewer: Viewer) -> QuerySet[Joust]:
    friendlies = viewer.campaign.jousts.filter(tournament=None)
    return listed(friendlies.exclude(status=Joust.Status.CANCELLED))


def jousts_awaiting(user: User) -> QuerySet[Joust]:
    own = Joust.objects.filter(ridden_by(user), campaign__in=live_campaign_ids(user))
    return listed(unended(own))


def jousts_of(knight: Knight) -> QuerySet[Joust]:
    return Joust.objects.filter(Q(first=knight) | Q(second=knight))


def unended(jousts: QuerySet[Joust]) -> QuerySet[Joust]:
    return jousts.filter(status__in=_UNENDED)


def is_riding(tournament: Tournament) -> bool:
    return tournament.jousts.filter(status=Joust.Status.RIDING).exists()


def first_needing_nobody(tournament: Tournament) -> Joust | None:
    """T8. A round robin opens hundreds at once, so it reads one before it reads them all."""
    waiting = unended(tournament.jousts.order_by("pk"))
    if open_stands_of(tournament) and is_riding(tournament):  # S3
        waiting = waiting.filter(status=Joust.Status.RIDING)
    found = (one for rows in (waiting[:1], waiting) for one in rows if not one.needs_a_person)
    return next(found, None)


def listed(jousts: QuerySet[Joust]) -> QuerySet[Joust]:
    return jousts.defer("deal").select_related("first", "second", "tournament").order_by("-pk")

"""What the jousts want of someone, across all their campaigns."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q, QuerySet

from campaigns.access import PLAYING_ROLES
from campaigns.compiled import compiled
from campaigns.models import User
from campaigns.paths import path_to
from campaigns.queries import live_campaign_ids
from campaigns.registry import Need
from joust.models import Joust
from joust.queries.jousts import ridden_by

# In a hall, where it is about to be dealt. A tournament by post may wait for days.
_IS_CALLED = Q(tournament__next_joust=F("pk")) & (
    Q(tournament__pace__isnull=False) | Q(tournament__stands__is_open=True)
)


@compiled
def _maybe_waiting(user: User) -> QuerySet[Any, Any]:
    return Joust.objects.filter(
        Q(status=Joust.Status.CHALLENGED)
        | Q(ridden_by(user), status=Joust.Status.RIDING)
        | Q(status=Joust.Status.PENDING, started_by=user)
        | Q(ridden_by(user), _IS_CALLED, status=Joust.Status.PENDING),
        campaign__in=live_campaign_ids(user, *PLAYING_ROLES),
    ).values_list("pk")


def needs(user: User) -> Iterator[Need]:
    if not (ids := [pk for (pk,) in _maybe_waiting(user)]):
        return
    jousts = Joust.objects.filter(pk__in=ids)
    for joust in jousts.select_related("campaign", "first", "second").order_by("pk"):
        if sentence := _task(joust, user):
            pages = [joust.get_absolute_url()]
            if joust.tournament_id:
                pages.insert(0, path_to("tournament", joust.tournament_id))
            key = f"joust:{joust.pk}:{joust.status}:{len(joust.passes)}"
            yield Need(
                joust.campaign.name,
                str(joust),
                sentence,
                pages[0],
                [key],
                pages,
                campaign_id=joust.campaign_id,
                lapses_at=joust.due_at if joust.waiting_sides else None,
            )


def _task(joust: Joust, user: User) -> str:
    if joust.status == Joust.Status.CHALLENGED:
        return "A challenge to accept" if user.pk in joust.awaiting else ""
    if joust.status == Joust.Status.PENDING and joust.tournament_id:
        return "You ride next"
    if joust.status == Joust.Status.PENDING and joust.started_by_id == user.pk:
        is_awaited = any(rider_id not in (None, user.pk) for rider_id in joust.rider_ids)
        return "Your challenge is accepted: close the bets and ride" if is_awaited else ""
    has_to_play = any(joust.rider_ids[side] == user.pk for side in joust.waiting_sides)
    return f"A card to play in pass {len(joust.passes) + 1}" if has_to_play else ""

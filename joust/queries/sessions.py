"""Jousts and tournaments that are held in a game session."""

from typing import Any

from django.db.models import Case, QuerySet, When

from campaigns.access import Viewer
from campaigns.compiled import Compiled
from campaigns.models import Campaign
from campaigns.registry import chronicler
from campaigns.text import whole_number
from joust.models import Joust, Tournament
from joust.queries.jousts import listed

MOST_SHOWN = 20


@Compiled
def _friendlies_in(campaign_id: int, session_id: int) -> QuerySet[Joust]:
    jousts = Joust.objects.filter(campaign=campaign_id, session=session_id)
    return listed(jousts.exclude(status=Joust.Status.CANCELLED))[:MOST_SHOWN]


@Compiled
def _tournaments_in(campaign_id: int, session_id: int) -> QuerySet[Tournament]:
    tournaments = Tournament.objects.filter(campaign=campaign_id, session=session_id)
    return tournaments.select_related("champion").order_by("pk")[:MOST_SHOWN]


def held_in(campaign: Campaign, session_id: int) -> dict[str, Any]:
    ids = campaign.pk, session_id
    return {"jousts": _friendlies_in(*ids), "tournaments": _tournaments_in(*ids)}


def likely_friendly(viewer: Viewer, asked: str | None) -> dict[str, object]:
    """A form that needs no more than its button: the players' knights first, then the others."""
    if (session_id := whole_number(asked)) is None:
        return {}
    ours = Case(When(rider=viewer.user, then=0), When(rider__isnull=False, then=1), default=2)
    knights = viewer.campaign.knights.order_by(ours, "sort_key")
    first = knights.first() if viewer.is_gm else knights.filter(rider=viewer.user).first()
    others = knights.exclude(pk=first.pk if first else 0)
    # One whom the site rides has no challenge to accept.
    second = others.filter(rider=None).first() or others.first()
    pair = {"first": first, "second": second} if second else {"second": first}
    return {"session": session_id, **{side: one.pk for side, one in pair.items() if one}}


def likely_tournament(viewer: Viewer, asked: str | None) -> dict[str, object]:
    session_id = whole_number(asked)
    found = chronicler().occasions(viewer.campaign.pk, [session_id]) if session_id else {}
    if (session := found.get(session_id or 0)) is None:
        return {}
    numbered = session.title.partition(":")[0].lower()
    return {"session": session.pk, "name": f"The tournament of {numbered}"}

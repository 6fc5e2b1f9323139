"""Jousts and tournaments that are held in a game session."""

from typing import Any

from django.db.models import Case, When

from campaigns.access import Viewer
from campaigns.live.cache import edition_of, remember
from campaigns.registry import chronicler
from campaigns.text import whole_number
from joust.models import Joust
from joust.queries.jousts import listed

MOST_SHOWN = 20


def held_in(viewer: Viewer, session_id: int) -> dict[str, Any]:
    campaign = viewer.campaign

    def read() -> dict[str, Any]:
        jousts = campaign.jousts.filter(session=session_id).exclude(status=Joust.Status.CANCELLED)
        tournaments = campaign.tournaments.filter(session=session_id).select_related("champion")
        return {
            "jousts": list(listed(jousts)[:MOST_SHOWN]),
            "tournaments": list(tournaments.order_by("pk")[:MOST_SHOWN]),
        }

    key = "held in", session_id, edition_of(campaign)
    return remember(key, read, lambda held: 500 + 6000 * sum(map(len, held.values())))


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
    return {"session": session_id} | {side: one.pk for side, one in pair.items() if one}


def likely_tournament(viewer: Viewer, asked: str | None) -> dict[str, object]:
    found = chronicler().occasions(viewer.campaign.pk, [whole_number(asked) or 0] * bool(asked))
    for session in found.values():
        return {
            "session": session.pk,
            "name": f"The tournament of {session.title.partition(':')[0].lower()}",
        }
    return {}

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from campaigns.moves import Finder, Found, gm
from joust import access
from joust.models import Joust, Knight, Tournament


def live_page(topic: Joust | Tournament) -> dict[str, Any]:
    """A tournament's page also shows the moves in its jousts."""
    shown_on = [topic.get_absolute_url()]
    if isinstance(topic, Joust) and topic.tournament_id:
        shown_on.append(reverse("tournament", args=[topic.tournament_id]))
    return {"tab": "jousts", "back": shown_on[0], "shown_on": shown_on}


def tournament_at(request: HttpRequest, pk: int, token: str) -> Tournament:
    """For a view at both a tournament's own address and its watch link's."""
    if token:
        return access.tournament_by_token(token)
    return access.tournament_for(request.user, pk)[1]


def _keeper(at: Found[Knight]) -> None:
    access.require_keeper(at.viewer, at.row)


KNIGHT = Finder(access.knight_for, lambda at: {"tab": "jousts"}, under="knights", require=_keeper)
JOUST = Finder(access.joust_for, lambda at: live_page(at.row), under="jousts", require=gm)
TOURNAMENT = Finder(
    access.tournament_for, lambda at: live_page(at.row), under="tournaments", require=gm
)
ENTRANT = Finder(
    access.entrant_for, lambda at: live_page(at.row.tournament), under="entrants", require=gm
)
GUEST = Finder(access.guest_for, lambda at: {"tab": "jousts"}, under="guests")

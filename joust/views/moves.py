from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from campaigns.access import Viewer
from campaigns.forms.base import MoveForm
from campaigns.views.moves import SignedInRequest, page_move
from joust.models import Joust, Tournament


def live_move(
    request: SignedInRequest,
    viewer: Viewer,
    topic: Joust | Tournament,
    form: MoveForm,
    perform: Callable[[], object],
    **context: Any,
) -> HttpResponse:
    """A move on a joust or a tournament. A tournament's page also shows the moves in its jousts."""
    shown_on = [topic.get_absolute_url()]
    if isinstance(topic, Joust) and topic.tournament_id:
        shown_on.append(reverse("tournament", args=[topic.tournament_id]))
    return page_move(
        request, viewer, form, perform, shown_on[0], shown_on=shown_on, tab="jousts", **context
    )

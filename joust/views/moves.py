"""For a view that makes a move without declaring it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from campaigns.access import Viewer
from campaigns.forms.base import MoveForm
from campaigns.views.moves import SignedInRequest, page_move
from joust.models import Joust, Tournament
from joust.views.finders import live_page


def live_move(
    request: SignedInRequest,
    viewer: Viewer,
    topic: Joust | Tournament,
    form: MoveForm,
    perform: Callable[[], object],
    **context: Any,
) -> HttpResponse:
    page = live_page(topic)
    return page_move(request, viewer, form, perform, **page | context)

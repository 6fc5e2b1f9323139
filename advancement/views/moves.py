"""For a view that makes a move without declaring it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from advancement.models import Argument, GameSession
from advancement.views.finders import argument_page, live_pages, session_page
from campaigns.access import Viewer
from campaigns.forms.base import MoveForm
from campaigns.views.moves import Done, SignedInRequest, make_move

__all__ = ["argument_move", "live_pages", "session_move"]


def session_move(
    request: SignedInRequest,
    viewer: Viewer,
    session: GameSession,
    form: MoveForm,
    perform: Callable[[], object],
    *,
    template: str = "advancement/moves/base.html",
    notice: str = "",
    **context: Any,
) -> HttpResponse:
    def lead_there() -> Done:
        shown = made if isinstance(made := perform(), Argument) else session
        return Done(shown.get_absolute_url(), notice, live_pages(session))

    page = session_page(session) | {"viewer": viewer} | context
    return make_move(request, form, lead_there, page, template)


def argument_move(
    request: SignedInRequest,
    viewer: Viewer,
    argument: Argument,
    form: MoveForm,
    perform: Callable[[], object],
    **context: Any,
) -> HttpResponse:
    page = argument_page(viewer, argument) | context
    return session_move(request, viewer, page.pop("session"), form, perform, **page)

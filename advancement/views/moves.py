from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from advancement.access import may_read
from advancement.models import Argument, GameSession
from campaigns.access import Viewer
from campaigns.forms.base import MoveForm
from campaigns.views.moves import Done, SignedInRequest, make_move


def live_pages(session: GameSession) -> list[str]:
    return [session.get_absolute_url(), reverse("table", args=[session.pk])]


def session_move(
    request: SignedInRequest,
    viewer: Viewer,
    session: GameSession,
    form: MoveForm,
    perform: Callable[[], object],
    *,
    template: str = "advancement/moves/base.html",
    notice: str | Callable[[Any], str] = "",
    **context: Any,
) -> HttpResponse:
    """A move in a game session. It leads to the argument that `perform` returns, if it does."""

    def lead_there() -> Done:
        made = perform()
        url = (made if isinstance(made, Argument) else session).get_absolute_url()
        return Done(url, notice(made) if callable(notice) else notice, live_pages(session))

    page = {
        "viewer": viewer,
        "session": session,
        "version": session.version,
        "tab": "sessions",
        "back": session.get_absolute_url(),
    }
    return make_move(request, form, lead_there, page | context, template)


def argument_move(
    request: SignedInRequest,
    viewer: Viewer,
    argument: Argument,
    form: MoveForm,
    perform: Callable[[], object],
    **context: Any,
) -> HttpResponse:
    """A move on an argument, which is quoted above the form."""
    quoted = {
        "subject": "advancement/moves/quoted.html" if may_read(viewer, argument) else None,
        "argument": argument,
    }
    return session_move(request, viewer, argument.pick.session, form, perform, **quoted | context)

"""A roster's form: on the site a preview and then the import, and for a script the import."""

from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.refusal import Refusal
from campaigns.views.moves import Done, SignedInRequest, make_move
from joust.forms.knights import RosterForm
from joust.models import Tournament
from joust.queries.rosters import preview_of
from joust.rules.roster import Use


def roster_move(
    request: SignedInRequest,
    viewer: Viewer,
    tournament: Tournament | None,
    form: RosterForm,
    perform: Callable[[], Done],
    **context: Any,
) -> HttpResponse:
    @cache
    def preview() -> dict[str, Any]:
        """Templates call it, so that an import that goes through costs no preview."""
        if not (form.is_from_the_site and is_valid):
            return {}
        try:
            return preview_of(viewer.campaign, tournament, form.text(), form.chosen())
        except Refusal as refusal:
            if form.wants_preview:
                form.add_error(None, str(refusal))
            return {}

    is_valid = form.is_valid()
    context |= {
        "viewer": viewer,
        "subject": "joust/moves/roster_preview.html",
        "preview": preview,
        "uses": list(Use),
    }
    if not (form.wants_preview and is_valid):
        return make_move(request, form, perform, context, "joust/moves/roster.html")
    status = HTTPStatus.OK if preview() else HTTPStatus.BAD_REQUEST
    context |= {"form": form, "sentences": form.sentences(), "layout": "campaigns/narrow.html"}
    template = "joust/moves/roster_update.html" if request.htmx else "joust/moves/roster.html"
    return render(request, template, context, status=status)

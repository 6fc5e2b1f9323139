"""The big screen, the overlays for a stream, and the bracket for other sites' pages."""

from collections.abc import Callable
from typing import Any

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from campaigns.costly import downloading
from campaigns.snapshot import snapshot
from joust.hall import OVERLAYS, SCREEN
from joust.live import TOURNAMENT_PAGE
from joust.models import Tournament
from joust.picture import result_picture
from joust.queries.stands import open_stands_of
from joust.views.finders import tournament_at

_OVERLAY_PARTS = {"score": "score", "crowd": "crowd", "bracket": "boards"}


def _may_be_framed(view: Callable[..., Any]) -> Callable[..., Any]:
    """Only for a page with nothing to press, and nothing of its reader's own."""
    return xframe_options_exempt(csp_replace({"frame-ancestors": ["*"]})(view))


def show_screen(request: HttpRequest, tournament: Tournament, token: str = "") -> HttpResponse:
    more = {"watch_token": token, "stands": open_stands_of(tournament)}
    return render(request, "joust/screen.html", SCREEN.context(tournament) | more)


@_may_be_framed
@require_safe
@snapshot()
def overlay(request: HttpRequest, view: str, pk: int = 0, token: str = "") -> HttpResponse:
    if view not in _OVERLAY_PARTS:
        raise Http404
    more = {"watch_token": token, "view": view, "part": _OVERLAY_PARTS[view]}
    context = OVERLAYS.context(tournament_at(request, pk, token)) | more
    return render(request, "joust/hall/overlay.html", context)


@_may_be_framed
@require_safe
@snapshot()
def embed(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    # With any watch link, good or not, the page leads nowhere.
    look = {"watch_token": token or "none"}
    return TOURNAMENT_PAGE.show(
        request, "joust/embed.html", tournament_at(request, pk, token), None, look
    )


@downloading
@require_safe
@snapshot()
def picture(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    if (tournament := tournament_at(request, pk, token)).status != Tournament.Status.FINISHED:
        raise Http404
    return HttpResponse(result_picture(tournament), content_type="image/png")

"""A game session's pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from advancement import access
from advancement.live import SESSION_PAGE
from advancement.models import GameSession
from advancement.queries import world
from advancement.queries.previously import previously
from advancement.rules.odds import LADDER
from advancement.rules.prompts import WORLD_KINDS, Kind
from advancement.views.data import session_data
from campaigns.access import campaign_for
from campaigns.api.reading import as_json
from campaigns.live.cache import edition_of, remember
from campaigns.registry import game_apps
from campaigns.snapshot import snapshot
from campaigns.views.paging import page_of

_BRIEF_HEADINGS = {
    "Why they go": [Kind.MOTIVE],
    "As they set out": [Kind.DEPARTURE],
    "What they will come across": [Kind.HOPE],
    "What people are saying": [Kind.RUMOUR],
    "Meanwhile": list(WORLD_KINDS),
}


@require_safe
def session_list(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    page = page_of(request, world.sessions_in(viewer), 30)
    context = {"viewer": viewer, "tab": "sessions", "sessions": page}
    return render(request, "advancement/sessions.html", context)


@require_safe
@snapshot()
def session(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, found = access.session_for(request.user, pk)
    return SESSION_PAGE.show(
        request,
        "advancement/session.html",
        found,
        viewer,
        tab="sessions",
        # A page that fetches only its own slots calls neither.
        previously=lambda: _previously(found, fold_at=3),
        parts=lambda: [part for app in game_apps if (part := app.session_offers(viewer, pk))],
    )


def _previously(session: GameSession, fold_at: int | None = None) -> SafeString:
    def draw() -> SafeString:
        past = previously(session)
        shown = past.lines[:fold_at]
        lines = {"shown": shown, "folded": past.lines[len(shown) :]}
        context = {"past": past, "slug": session.campaign.slug, **lines}
        return mark_safe(render_to_string("advancement/parts/previously.html", context).strip())

    return remember(("previously", session.pk, fold_at, edition_of(session.campaign)), draw)


@require_safe
@snapshot()
def brief(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, found = access.session_for(request.user, pk)
    entries = list(world.entries_of(found))
    sections = [
        (heading, [entry for entry in entries if entry.kind in kinds])
        for heading, kinds in _BRIEF_HEADINGS.items()
    ]
    context: dict[str, Any] = {
        "viewer": viewer,
        "tab": "sessions",
        "session": found,
        "previously": _previously(found),
        "sections": [section for section in sections if section[1]],
    }
    if viewer.has_gm_role and request.GET.get("for") != "players":
        hooks = world.hooks(viewer).filter(session=found)
        context |= {"is_gms_copy": True, "hooks": hooks, "notes": found.notes}
    return render(request, "advancement/brief.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "advancement/rules.html", {"ladder": LADDER})


@require_safe
def session_json(request: HttpRequest, pk: int) -> JsonResponse:
    return as_json(session_data(*access.session_for(request.user, pk)))

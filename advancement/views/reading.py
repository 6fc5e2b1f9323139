"""A game session's pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from advancement import access
from advancement.live import SESSION_PAGE
from advancement.queries import world
from advancement.rules.odds import LADDER
from advancement.rules.prompts import WORLD_KINDS, Kind
from advancement.views.data import session_data
from campaigns.access import campaign_for
from campaigns.api.reading import as_json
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
    return SESSION_PAGE.show(request, "advancement/session.html", found, viewer, tab="sessions")


@require_safe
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

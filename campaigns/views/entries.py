"""The World tab, and an entry's page."""

from typing import Any

from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from campaigns import access, prose
from campaigns.access import Viewer
from campaigns.models import Character
from campaigns.moves.offers import Offers
from campaigns.registry import game_apps
from campaigns.snapshot import snapshot
from campaigns.views.paging import page_by_name, page_of
from campaigns.world import entries, timelines
from campaigns.world.glossary import Glossary, glossary_of

ENTRIES_A_PAGE = 48
MOMENTS_A_PAGE = 20
STRUCK = "struck"


@require_safe
def world(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    show = request.GET.get("show", "")
    rows = entries.listed(viewer, show)
    context = {
        "viewer": viewer,
        "tab": "world",
        "show": show if show in entries.FILTERS else "",
        "filters": entries.filters_for(viewer),
        "page": page_by_name(request, rows, ENTRIES_A_PAGE, names_of=entries.every_name),
        "twins": entries.twins_in(viewer)[:10],
        "parts": [part for app in game_apps if (part := app.world_part(viewer))],
    }
    return render(request, "campaigns/world/world.html", context)


@require_safe
@snapshot()
def entry_page(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, entry = access.entry_or_heir_for(request.user, pk)
    if entry.pk != pk:
        return redirect(entry)
    glossary = glossary_of(entry.campaign_id)
    unlike = viewer.entries.filter(hidden=not entry.hidden)
    twin = entries.namesake_of(entry.name, unlike) if viewer.is_gm and glossary.hidden_ids else None
    context = {
        "viewer": viewer,
        "tab": "world",
        "character": entry,
        "offers": Offers(viewer, entry),
        "description": timelines.with_names(
            prose.render_document(entry.description), entry, glossary
        ),
        "summary": Truncator(prose.plain_document(entry.description[:1000])).chars(200),
        "picture": entry.picture and entry.picture.address("medium"),
        "twins": [(entry, twin) if entry.hidden else (twin, entry)] if twin else [],
        **_timeline(request, viewer, entry, glossary),
        **(_of_a_person(request, entry) if entry.is_person else {}),
    }
    return render(request, "campaigns/character.html", context)


class _Counted:
    """Rows whose number is already known, so that paging them does not count them again."""

    def __init__(self, rows: Any, count: int) -> None:
        self.rows, self.known = rows, count

    def __len__(self) -> int:
        return self.known

    def __getitem__(self, stretch: slice) -> Any:
        return self.rows[stretch]


def _timeline(
    request: HttpRequest, viewer: Viewer, entry: Character, glossary: Glossary
) -> dict[str, Any]:
    tally, struck = timelines.tally_of(entry)
    tabs = [("", "All", sum(count for _, count in tally))]
    tabs += [(annal.name, annal.plural, count) for annal, count in tally]
    tabs += [(STRUCK, "Struck", struck)] if struck and viewer.has_gm_role else []
    only, _, count = next((tab for tab in tabs if tab[0] == request.GET.get("only")), tabs[0])
    rows = timelines.appearances_of(entry, "" if only == STRUCK else only, struck=only == STRUCK)
    page: Page[Any] = page_of(request, _Counted(rows, count), MOMENTS_A_PAGE, "past", "happened")
    moments = [
        (
            one,
            timelines.with_names(
                timelines.html_of(one.told.text, one.told.markup), entry, glossary
            ),
        )
        for one in timelines.moments_of(entry, page)
    ]
    is_behind = viewer.is_gm and viewer.campaign.backlog.exists()
    return {
        "is_behind": is_behind,
        "timeline_tabs": tabs,
        "only": only,
        "past": page,
        "moments": moments,
    }


def _of_a_person(request: HttpRequest, person: Character) -> dict[str, Any]:
    if person.hidden:
        return {}
    shares = [app.character_parts(person) for app in game_apps]
    page = page_of(request, person.contacts.all(), 30, anchor="contacts")
    ties = person.ties.select_related("character").order_by("character__sort_key", "pk")
    return {
        "page": page,
        "parts": [share.part for share in shares if share.part],
        "facts": [share.facts for share in shares if share.facts],
        "contacts": [
            (contact, [part for share in shares if (part := share.by_contact_id.get(contact.pk))])
            for contact in page
        ],
        "ties": page_of(request, ties, 30, "ties", "ties"),
    }


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/world/rules.html")

"""Suggestions for a box in which a name is being typed."""

from collections.abc import Callable

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.costly import while_typing
from campaigns.models import Campaign
from campaigns.search.names import Menu, character_menu, contact_menu, names_holding
from campaigns.world.entries import entry_menu

SUGGESTIONS = 20


def suggesting(menu_of: Callable[[Campaign], Menu]) -> Callable[..., JsonResponse]:
    @while_typing
    @require_safe
    def suggest(request: HttpRequest, slug: str) -> JsonResponse:
        menu = menu_of(access.campaign_for(request.user, slug).campaign)
        return _suggestions(request, menu)

    return suggest


@while_typing
@require_safe
def entries(request: HttpRequest, slug: str) -> JsonResponse:
    return _suggestions(request, entry_menu(access.campaign_for(request.user, slug)))


def _suggestions(request: HttpRequest, menu: Menu) -> JsonResponse:
    found = names_holding(request.GET.get("q", ""), menu.names)[:SUGGESTIONS]
    names = [{"id": name.pk, "name": name.label, "note": name.note} for name in found]
    return JsonResponse({"names": names})


characters = suggesting(character_menu)
contacts = suggesting(contact_menu)

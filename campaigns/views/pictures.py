"""Serving pictures, the moves that change them, and the campaign's map."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.costly import uploading
from campaigns.forms.pictures import PictureForm
from campaigns.forms.world import PinForm, pinnable
from campaigns.models import Picture
from campaigns.moves import CAMPAIGN, Found, Move, player
from campaigns.moves.finding import Route, Row
from campaigns.pictures.preparing import SIZES
from campaigns.registry import game_apps
from campaigns.services import maps, pictures
from campaigns.views.finders import CHARACTER, ENTRY


@require_safe
def picture(request: HttpRequest, pk: int, size: str) -> HttpResponse:
    """A browser asks again each time, so that hiding an entry takes its picture away at once."""
    found = get_object_or_404(Picture.objects.select_related("campaign"), pk=pk)
    # The API gives out this address, so it takes a token too.
    token = access.token_in(request.headers.get("Authorization", ""))
    if token and token.campaign_id not in (None, found.campaign_id):
        raise Http404
    viewer = access.viewer_of(token.user if token else request.user, campaign := found.campaign)
    is_shown = (
        pk in (campaign.picture_id, campaign.map_id)
        or viewer.entries.filter(picture=pk).exists()
        or any(app.shows_picture(viewer, pk) for app in game_apps)
    )
    if not is_shown or size not in SIZES:
        raise Http404
    tag = f'"{found.stamp}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        bytes(get_object_or_404(found.renditions, size=size).data), content_type=found.media_type
    )
    response["ETag"] = tag
    return response


def picture_move(
    where: Route[Row], service: Callable[..., Any], field: str = "picture", **more: Any
) -> Move[Row]:
    """For the row's `picture`, or its `map`."""

    def current(at: Found[Row]) -> Picture | None:
        shown: Picture | None = getattr(at.row, field)
        return shown

    return uploading(
        Move(
            where,
            form=PictureForm,
            initial=lambda at: {"alt": shown.alt} if (shown := current(at)) else {},
            service=service,
            heading=f"The {field} of {{row}}",
            template="campaigns/world/picture_form.html",
            context=lambda at: {"current": current(at), "what": field},
            **more,
        )
    )


character_picture = picture_move(CHARACTER / "picture", pictures.set_entry_picture)
entry_picture = picture_move(ENTRY / "picture", pictures.set_entry_picture)
campaign_picture = picture_move(CAMPAIGN / "picture", pictures.set_campaign_picture)
campaign_map = picture_move(
    CAMPAIGN / "map/picture", partial(pictures.set_campaign_picture, field="map"), "map", back="map"
)

pin_place = Move(
    CAMPAIGN / "map/pins",
    require=player,
    offered=lambda at: at.row.map_id,
    form=PinForm,
    needs=["place"],
    service=maps.pin_place,
    heading="Pin a place",
    lead="Leave both numbers empty to take its pin out.",
    button="Pin it",
    notice=lambda at, place: f"{place} {'has no pin' if place.x is None else 'is pinned'}.",
    back="map",
    leads_to="map",
)


@require_safe
def world_map(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    context = {
        "viewer": viewer,
        "tab": "world",
        "map": viewer.campaign.map,
        "pins": viewer.entries.exclude(x=None).only("name", "kind", "hidden", "x", "y"),
        "form": PinForm(viewer) if viewer.can_play and pinnable(viewer).exists() else None,
    }
    return render(request, "campaigns/world/map.html", context)

from django.shortcuts import get_object_or_404

from campaigns import limits
from campaigns.models import Campaign, Character, User
from campaigns.models.characters import Kind
from campaigns.refusal import Refusal, conflict
from campaigns.services.locking import locked

Spot = tuple[float, float]


def pin_place(
    campaign: Campaign, *, actor: User, place: Character | None, x: float | None, y: float | None
) -> Character:
    with locked(campaign.pk, actor) as viewer:
        viewer.require_player()
        if place is None:
            raise Refusal("Choose the place to pin.", code="unknown-entry")
        places = viewer.entries.filter(kind=Kind.PLACE)
        viewer.require_editor(place := get_object_or_404(places, pk=place.pk))
        spot = clean_spot(x, y, has_map=bool(viewer.campaign.map_id))
        if spot and places.exclude(x=None).exclude(pk=place.pk).count() >= limits.PINS:
            raise conflict(f"A map has at most {limits.PINS} pins.", code="too-many-pins")
        place.x, place.y = spot or (None, None)
        place.save()
        return place


def clean_spot(x: float | None, y: float | None, *, has_map: bool) -> Spot | None:
    """With neither number, the pin comes out."""
    if x is None and y is None:
        return None
    if not has_map:
        raise conflict("There is no map to pin it on yet.", code="no-map")
    if x is None or y is None or not (0 <= x <= 100 and 0 <= y <= 100):
        raise Refusal("Across and down must each be from 0 to 100.", code="out-of-range")
    return round(x, 2), round(y, 2)

"""A story's moves toward the world, its pictures, and its map."""

from functools import partial
from typing import Any

from campaigns.moves import Edit, Found, Move, gm
from campaigns.paths import path_to
from campaigns.text import name_key
from campaigns.views.pictures import picture_move
from matrix.forms.world import ApartForm, LocationPinForm, OfferForm
from matrix.models import Game
from matrix.queries.offering import not_in_the_world
from matrix.services import offering, picturing
from matrix.views.finders import GAME

set_apart = Edit(
    GAME / "apart",
    form=ApartForm,
    service=offering.set_apart,
    heading="This story and the world",
    lead="Each scene goes on the pages of the people, places and things that it concerns, unless "
    "the story stands apart, as a dream or a one-off might.",
    notice="Saved.",
)

offer_story = Move(
    GAME / "offer",
    offered=lambda at: at.row.is_closed and not at.row.stands_apart,
    form=OfferForm,
    service=offering.offer_story,
    heading="Offer it to the world",
    button="Offer it",
    notice=lambda at, made: "It is in the world." if at.viewer.is_gm else "A GM will decide.",
)


def _has_offer(at: Found[Game]) -> bool:
    return at.row.is_closed and hasattr(at.row, "offer")


def _offered(at: Found[Game]) -> dict[str, Any]:
    offer = getattr(at.row, "offer", None)
    keys = set(map(name_key, offer.elements if offer else ()))
    elements = [one for one in not_in_the_world(at.row) if name_key(one.name) in keys]
    return {"subject": "matrix/moves/offer.html", "waiting_offer": offer, "elements": elements}


accept_offer = Move(
    GAME / "offer/accept",
    require=gm,
    offered=_has_offer,
    service=offering.answer_offer,
    heading="Take {row} into the world?",
    button="Accept it",
    notice="It is in the world.",
    template="matrix/moves/accept_offer.html",
    context=_offered,
)

decline_offer = Move(
    GAME / "offer/decline",
    require=gm,
    offered=_has_offer,
    service=partial(offering.answer_offer, accepts=False),
    heading="Turn the offer down?",
    lead="The story stays as it is, and its host can offer it again.",
    button="Turn it down",
    context=_offered,
)

game_picture = picture_move(
    GAME / "picture",
    picturing.set_game_picture,
    leads_to=lambda at, made: path_to("game" if at.row.is_draft else "scenario", at.row.pk),
)


def _map_page(at: Found[Game], *made: object) -> str:
    return path_to("game_map", at.row.pk)


game_map_picture = picture_move(
    GAME / "map/picture",
    partial(picturing.set_game_picture, field="map"),
    "map",
    back=_map_page,
    leads_to=_map_page,
)

pin_location = Move(
    GAME / "map/pins",
    offered=lambda at: at.row.map_id,
    form=LocationPinForm,
    needs=["location"],
    service=picturing.pin_location,
    heading="Pin a location",
    lead="Leave both numbers empty to take its pin out.",
    button="Pin it",
    back=_map_page,
    leads_to=_map_page,
)

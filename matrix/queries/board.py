"""Who is where, as tokens, on a map or on a plain board."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from campaigns.heraldry import arms_for
from campaigns.live.cache import remember
from campaigns.models import Campaign, Character, Picture
from campaigns.paths import path_to
from campaigns.refusal import Refusal
from campaigns.text import name_key
from matrix.models import Game
from matrix.rules.world import World

_BYTES_A_NAME = 400


def world_of(game: Game) -> World:
    """For a draft, the world that it would open with, if it can be read yet."""
    with suppress(Refusal):
        return game.scenario.opening_world() if game.is_draft else game.world
    return World()


def _marks_in(campaign: Campaign) -> dict[str, tuple[str, int | None, float | None, float | None]]:
    """By the key of each name that players know: its entry's name, picture and pin."""

    def read() -> dict[str, Any]:
        known = Character.known.filter(campaign=campaign).order_by()
        rows = list(known.values_list("name", "aliases", "picture", "x", "y"))
        others = {
            name_key(one): (name, *rest) for name, more, *rest in rows for one in more.splitlines()
        }
        return others | {name_key(name): (name, *rest) for name, _, *rest in rows}

    key = "marks", campaign.pk, campaign.world_edition
    return remember(key, read, lambda marks: (len(marks) + 1) * _BYTES_A_NAME)


def board_of(game: Game) -> dict[str, Any]:
    """Plain data, so that it can be rendered once. Its own map comes before the campaign's."""
    world, marks = world_of(game), {} if game.stands_apart else _marks_in(game.campaign)
    known = {
        one.name: marks.get(name_key(one.name), (one.name, None, None, None))
        for one in world.elements
    }
    if game.map_id:
        spots = {one.name: game.pins.get(name_key(one.name)) for one in world.locations}
    else:
        spots = {one.name: known[one.name][2:] for one in world.locations}
        spots = {name: spot for name, spot in spots.items() if spot[0] is not None}
    map_id = game.map_id or (game.campaign.map_id if spots else None)
    chart = Picture.objects.filter(pk=map_id).first() if map_id else None
    return {
        "chart": _chart(chart) if chart else {},
        "locations": [
            (one.name, spots.get(one.name) if chart else None) for one in world.locations
        ],
        "tokens": [(one.name, one.place, *_face(*known[one.name][:2])) for one in world.characters],
    }


def _chart(picture: Picture) -> dict[str, object]:
    sizes = {size: picture.address(size) for size in ("medium", "large")}
    return {**sizes, "alt": picture.alt, "width": picture.width, "height": picture.height}


def _face(name: str, picture_id: int | None) -> tuple[str, str]:
    """A picture's address, or else arms."""
    return (path_to("picture", picture_id, "small"), "") if picture_id else ("", _arms(name))


@lru_cache(maxsize=1024)
def _arms(name: str) -> str:
    return arms_for(name).code

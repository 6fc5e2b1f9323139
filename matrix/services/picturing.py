"""A scenario's picture, its map, and the pins on that."""

from campaigns.models import User
from campaigns.refusal import Refusal
from campaigns.services.maps import clean_spot
from campaigns.services.pictures import Upload, ready
from campaigns.text import name_key
from matrix.models import Game
from matrix.queries.board import world_of
from matrix.rules.world import Kind
from matrix.services.changes import changing


def set_game_picture(game: Game, *, actor: User, upload: Upload, field: str = "picture") -> None:
    hang = ready(game.campaign, game, field, upload)
    with changing(game, actor) as change:
        change.reader.require_host()
        hang(change.game)
        change.bump()


def pin_location(
    game: Game, *, actor: User, location: str, x: float | None, y: float | None
) -> None:
    with changing(game, actor) as change:
        change.reader.require_host()
        game = change.game
        found = world_of(game).find(location)
        if found is None or found.kind != Kind.LOCATION:
            raise Refusal("Choose a location of this story.", code="unknown-element")
        game.pins.pop(name_key(found.name), None)
        if spot := clean_spot(x, y, has_map=bool(game.map_id)):
            game.pins[name_key(found.name)] = spot
        change.bump()

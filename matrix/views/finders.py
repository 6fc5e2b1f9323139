from collections.abc import Callable
from typing import Any, TypeVar

from campaigns.access import Viewer
from campaigns.models import User
from campaigns.moves import Finder, Found, player
from campaigns.text import whole_number
from matrix import access
from matrix.access import Reader
from matrix.models import Action, Game, Post, Problem

Part = TypeVar("Part", Action, Post, Problem)
QUOTED_ACTION = "matrix/moves/quoted_action.html"


def reader_at(at: Found[Any]) -> Reader:
    return Reader(at.viewer, at.row if isinstance(at.row, Game) else at.row.game)


def host(at: Found[Any]) -> None:
    reader_at(at).require_host()


def seen_at(at: Found[Any]) -> int | None:
    """The version that a form was showing, so that a refusal can point out what came after."""
    return whole_number(at.sent.get("seen"))


def game_page(reader: Reader) -> dict[str, Any]:
    game = reader.game
    return {
        "template": "matrix/moves/base.html",
        "tab": "games",
        "reader": reader,
        "game": game,
        "version": game.version,
        "back": game.get_absolute_url(),
        "shown_on": [] if game.is_draft else [game.get_absolute_url()],
    }


def _game(user: User, pk: int) -> tuple[Viewer, Game]:
    reader = access.game_for(user, pk)
    return reader.viewer, reader.game


def _part_of_game(
    find: Callable[[User, int], tuple[Reader, Part]], name: str, require: Callable[..., None]
) -> Finder[Part]:
    """Its pages have the row under that name."""

    def with_game(user: User, pk: int) -> tuple[Viewer, Part]:
        reader, row = find(user, pk)
        row.game = reader.game
        return reader.viewer, row

    def page(at: Found[Part]) -> dict[str, Any]:
        return game_page(reader_at(at)) | {name: at.row}

    return Finder(with_game, page, under=f"{name}s", require=require)


GAME = Finder(_game, lambda at: game_page(reader_at(at)), under="games", require=host)
ACTION = _part_of_game(access.action_for, "action", player)
POST = _part_of_game(access.post_for, "post", host)
PROBLEM = _part_of_game(access.problem_for, "problem", host)

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from campaigns.forms.base import MoveForm
from campaigns.text import whole_number
from campaigns.views.moves import Done, SignedInRequest, make_move
from matrix.access import Reader, game_for
from matrix.models import Action, Game, Post

ADDITIONS = "matrix/moves/latest_additions.html"
QUOTED_ACTION = "matrix/moves/quoted_action.html"


def hosted_game(request: SignedInRequest, pk: int) -> Reader:
    reader = game_for(request.user, pk)
    reader.require_host()
    return reader


def seen_in(request: SignedInRequest) -> int | None:
    """The version that a form was showing, so that a refusal can point out what came after."""
    return whole_number(request.POST.get("seen"))


def game_move(
    request: SignedInRequest,
    reader: Reader,
    form: MoveForm,
    perform: Callable[[], Action | Post | None],
    *,
    template: str = "matrix/moves/base.html",
    notice: str = "",
    **context: Any,
) -> HttpResponse:
    """A move in a game. It leads to what `perform` returns, or else to the game."""
    game = reader.game

    def lead_there() -> Done:
        made: Action | Post | Game = perform() or game
        return Done(
            made.get_absolute_url(), notice, [] if game.is_draft else [game.get_absolute_url()]
        )

    page = {
        "viewer": reader.viewer,
        "reader": reader,
        "game": game,
        "version": game.version,
        "tab": "games",
        "back": game.get_absolute_url(),
    }
    return make_move(request, form, lead_there, page | context, template)

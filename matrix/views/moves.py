"""For a view that makes a move without declaring it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from campaigns.forms.base import MoveForm
from campaigns.views.moves import Done, SignedInRequest, make_move
from matrix.access import Reader, game_for
from matrix.models import Action, Post
from matrix.views.finders import QUOTED_ACTION, game_page

__all__ = ["QUOTED_ACTION", "game_move", "hosted_game"]


def hosted_game(request: SignedInRequest, pk: int) -> Reader:
    reader = game_for(request.user, pk)
    reader.require_host()
    return reader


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
    page = game_page(reader) | {"viewer": reader.viewer}

    def lead_there() -> Done:
        return Done((perform() or reader.game).get_absolute_url(), notice, page["shown_on"])

    return make_move(request, form, lead_there, page | context, template)

"""What a browser needs in order to take vetoed words out of its own drafts."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.compiled import Compiled
from campaigns.models import User
from matrix.models import Action, Game


class Vetoed(NamedTuple):
    action_ids: list[int]
    scenes: list[int]


@Compiled
def _vetoed_in(game_id: int) -> QuerySet[Any, tuple[int, int, int | None]]:
    vetoed = Action.objects.filter(game=game_id, vetoed=True)
    return vetoed.values_list("pk", "scene", "post__author")


def vetoed_for(game: Game, user: User) -> Vetoed:
    """M18: the vetoed versions that others wrote. An author's own words stay theirs."""
    rows = sorted((pk, scene) for pk, scene, author in _vetoed_in(game.pk) if author != user.pk)
    return Vetoed([pk for pk, _ in rows], sorted({scene for _, scene in rows}))

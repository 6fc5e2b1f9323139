"""What a browser needs in order to take vetoed words out of its own drafts."""

from typing import NamedTuple

from campaigns.models import User
from matrix.models import Game


class Vetoed(NamedTuple):
    action_ids: list[int]
    scenes: list[int]


def vetoed_for(game: Game, user: User) -> Vetoed:
    """M18: the vetoed versions that others wrote. An author's own words stay theirs."""
    others = game.actions.filter(vetoed=True).exclude(post__author=user)
    rows = sorted(others.values_list("pk", "scene"))
    return Vetoed([pk for pk, _ in rows], sorted({scene for _, scene in rows}))

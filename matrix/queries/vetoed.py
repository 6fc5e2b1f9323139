"""What a browser needs in order to take vetoed words out of its own drafts."""

from typing import NamedTuple

from django.db.models import F

from campaigns.models import User
from matrix.models import Action, Game


class Vetoed(NamedTuple):
    action_ids: list[int]
    scenes: list[int]


def vetoed_for(game: Game, user: User) -> Vetoed:
    """M18: the vetoed versions that others wrote. An author's own words stay theirs."""
    # Found by the index of who vetoed them, or SQLite would walk the whole game.
    versions = Action.objects.filter(vetoed_by__gt=0).annotate(of_game=F("game") + 0)
    others = versions.filter(of_game=game.pk).exclude(post__author=user)
    rows = sorted(others.values_list("pk", "scene"))
    return Vetoed([pk for pk, _ in rows], sorted({scene for _, scene in rows}))

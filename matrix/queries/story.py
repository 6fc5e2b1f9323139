"""What has taken place, and what never will."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from matrix.models import Action, Game
from matrix.rules.world import Effects, Element, World


class Scene(NamedTuple):
    number: int
    # None for a scene that has dropped out.
    action: Action | None


def actions(game: Game) -> QuerySet[Action]:
    return game.actions.filter(number__lte=game.action_count).select_related("post__author", "roll")


def added_since(game: Game, seen: int | None) -> list[Action]:
    """The last few additions that came after that version, newest first."""
    if seen is None:
        return []
    return [action for action in actions(game).order_by("-number")[:5] if action.added_in > seen]


def scenes(game: Game, first: int, last: int) -> list[Scene]:
    last = min(last, game.scene_count)
    current = game.actions.filter(current=True, scene__range=(first, last)).select_related("post")
    return scenes_of(range(first, last + 1), current)


def scenes_of(numbers: Iterable[int], versions: Iterable[Action]) -> list[Scene]:
    current = {action.scene: action for action in versions if action.current}
    return [Scene(number, current.get(number)) for number in numbers]


def story_ids(game: Game) -> list[int]:
    return list(actions(game).filter(current=True).order_by("scene").values_list("pk", flat=True))


def versions_of(game: Game, scene: int) -> QuerySet[Action]:
    return game.actions.filter(scene=scene).select_related("post__author", "roll").order_by("pk")


def never_happens(game: Game) -> QuerySet[Action]:
    """M16, newest first. A veto hides a denied action here too."""
    denied = game.actions.filter(denied_gist__gt="").values("pk")
    return (
        Action.objects.filter(pk__in=denied, vetoed=False)
        .select_related("post__author", "replaces__post")
        .order_by("-pk")
    )


def effects_in(versions: QuerySet[Action], order: str) -> list[Effects]:
    """All that they do to the world, from only those that bring in or move, and each focus once."""
    changes = [action.effects for action in versions.filter(changes_world=True).order_by(order)]
    focuses = versions.order_by("focus", "focus_kind").values_list("focus", "focus_kind").distinct()
    return [*changes, *(Effects(Element(*focus)) for focus in focuses)]


def replayed_world(game: Game) -> World:
    """M11."""
    return game.opening_world.after(effects_in(game.actions.filter(current=True), "scene"))

"""Who went where, scene by scene, for the board to play back."""

from typing import TypedDict

from django.utils.text import Truncator

from campaigns import prose
from matrix.models import Game
from matrix.queries.story import effects_in
from matrix.rules.replay import Replay

SCENES_A_PAGE = 200


class Stride(TypedDict):
    character: str
    left: str | None
    reached: str
    sentence: str


class ReplayedScene(TypedDict):
    url: str
    text: str
    steps: list[Stride]


class Replayed(TypedDict):
    total: int
    # How many scenes come before these, and who was where after those.
    skipped: int
    places: dict[str, str]
    scenes: list[ReplayedScene]


def replay_of(game: Game, skipped: int) -> Replayed:
    """Call it in a `snapshot`. Of the earlier scenes, it reads only those that change the world."""
    current, replay = game.actions.filter(current=True), Replay(game.opening_world, game.world)
    ids = list(
        current.order_by("scene").values_list("pk", flat=True)[skipped : skipped + SCENES_A_PAGE]
    )
    page = list(current.filter(pk__in=ids).select_related("post").order_by("scene"))
    earlier = current.filter(scene__lt=page[0].scene) if page else current
    for effects in effects_in(earlier, "scene"):
        replay.play(effects)
    places = dict(replay.places)
    scenes = [
        ReplayedScene(
            url=action.get_absolute_url(),
            text=Truncator(prose.plain(action.text)).chars(300),
            steps=[
                Stride(
                    character=one.character,
                    left=one.left,
                    reached=one.reached,
                    sentence=one.sentence,
                )
                for one in replay.play(action.effects)
            ],
        )
        for action in page
    ]
    return Replayed(total=current.count(), skipped=skipped, places=places, scenes=scenes)

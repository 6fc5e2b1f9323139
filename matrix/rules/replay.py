"""Who was where as the story went, by its current versions."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.text import name_key
from matrix.rules.world import Effects, Kind, World


class Step(NamedTuple):
    character: str
    # Empty for nowhere in particular. `left` is None for someone who only now comes in.
    left: str | None
    reached: str

    @property
    def sentence(self) -> str:
        if not self.reached:
            return f"{self.character} comes into the story."
        if self.left:
            return f"{self.character} goes from {self.left} to {self.reached}."
        return f"{self.character} comes to {self.reached}."


class Replay:
    """Kinds and spellings are those of now, so that it ends as the story stands."""

    def __init__(self, opening: World, now: World) -> None:
        self._now = now
        self.places = {one.name: one.place for one in opening.characters}

    def play(self, scene: Effects) -> list[Step]:
        places = {name_key(move.character): move.location for move in scene.moves}
        steps = []
        for who in dict.fromkeys(self._of_kind(Kind.CHARACTER, (one.name for one in scene.named))):
            left = self.places.get(who)
            target = self._of_kind(Kind.LOCATION, [places.get(name_key(who), "")])
            if (reached := next(iter(target), left or "")) != left:
                self.places[who] = reached
                steps.append(Step(who, left, reached))
        return steps

    def _of_kind(self, kind: Kind, names: Iterable[str]) -> list[str]:
        return [one.name for one in map(self._now.find, names) if one and one.kind == kind]

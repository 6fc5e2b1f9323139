"""Giving an element a new name, wherever the game itself holds the old one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from campaigns.refusal import Refusal, conflict
from campaigns.text import clean_line, name_key
from matrix.rules.telling import Telling
from matrix.rules.world import Effects, Element, Move, World


@dataclass(frozen=True)
class Renaming:
    element: Element
    name: str

    @classmethod
    def checked(cls, known: Iterable[Element], old: str, new: str) -> "Renaming":
        """`known` has the elements of struck-out versions too, since one of those can come back."""
        old, new = clean_line(old, "The element to rename"), clean_line(new, "The new name")
        by_key = World(tuple(known)).by_key
        element = by_key.get(name_key(old))
        if element is None:
            raise conflict(
                f"Nothing in this story is called “{old}”. It may have been renamed.",
                code="unknown-element",
            )
        if new == element.name:
            raise Refusal("The new name is the same as the old one.", code="unchanged")
        if by_key.get(name_key(new), element) != element:
            raise conflict(
                f"“{new}” already names something in this story. Choose another.", code="name-taken"
            )
        return cls(element, new)

    def of_name(self, name: str) -> str:
        return self.name if name_key(name) == name_key(self.element.name) else name

    def of_element(self, element: Element) -> Element:
        return replace(element, name=self.of_name(element.name), place=self.of_name(element.place))

    def of_effects(self, effects: Effects) -> Effects:
        return Effects(
            self.of_element(effects.focus),
            tuple(map(self.of_element, effects.introduces)),
            _moves_under(effects.moves, self.of_name),
        )

    def of_former_names(self, former: Mapping[str, str]) -> dict[str, str]:
        """Every name that has been given up, by its key, with the one that took its place."""
        names = {key: self.of_name(name) for key, name in former.items()}
        names[name_key(self.element.name)] = self.name
        names.pop(name_key(self.name), None)
        return names


def present_name(name: str, world: World, former: Mapping[str, str]) -> str:
    """What an element is called now. A name that has since gone to another is that one's."""
    return name if world.find(name) else former.get(name_key(name), name)


def brought_up_to_date(
    telling: Telling, world: World, former: Mapping[str, str], old: Effects | None
) -> Telling:
    """A form that was open through a renaming still sends the old name."""
    own = {element.name for element in old.introduces} if old else set()

    def introduced(element: Element) -> Element:
        name = present_name(element.name, world, former)
        return replace(element, name=name) if name in own else element

    introduces = telling.introduces and tuple(map(introduced, telling.introduces))
    stage = World((*world.elements, *(introduces or ())))
    return replace(
        telling,
        focus=telling.focus and present_name(telling.focus, stage, former),
        introduces=introduces,
        moves=telling.moves
        and _moves_under(telling.moves, lambda name: present_name(name, stage, former)),
    )


def _moves_under(moves: Iterable[Move], rename: Callable[[str], str]) -> tuple[Move, ...]:
    return tuple(Move(rename(move.character), rename(move.location)) for move in moves)

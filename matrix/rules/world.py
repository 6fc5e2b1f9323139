"""Which elements exist, and who is where."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from campaigns import prose
from campaigns.refusal import conflict
from campaigns.text import name_key


class Kind(StrEnum):
    CHARACTER = "character"
    LOCATION = "location"
    THING = "thing"


@dataclass(frozen=True)
class Element:
    name: str
    kind: str
    description: str = ""
    # The name of the location that a character is at.
    place: str = ""
    # Brought in by an action, and so counted under the cap.
    new: bool = False


class Move(NamedTuple):
    character: str
    location: str


class Effects(NamedTuple):
    """What one version of a scene does to the world."""

    focus: Element
    introduces: tuple[Element, ...] = ()
    moves: tuple[Move, ...] = ()

    @property
    def moved(self) -> list[Element]:
        """Who its moves name, and where."""
        kinds = (Kind.CHARACTER, Kind.LOCATION)
        return [Element(*one) for move in self.moves for one in zip(move, kinds, strict=True)]

    @property
    def named(self) -> list[Element]:
        return [*self.introduces, *self.moved, self.focus]


@dataclass(frozen=True)
class World:
    """The scenario's elements in the host's order, then the new ones by name."""

    elements: tuple[Element, ...] = ()

    @cached_property
    def by_key(self) -> dict[str, Element]:
        return {name_key(element.name): element for element in self.elements}

    @property
    def names(self) -> list[str]:
        return [element.name for element in self.elements]

    def find(self, name: str) -> Element | None:
        return self.by_key.get(name_key(name))

    def of_kind(self, kind: Kind) -> list[Element]:
        return [element for element in self.elements if element.kind == kind]

    @property
    def characters(self) -> list[Element]:
        return self.of_kind(Kind.CHARACTER)

    @property
    def locations(self) -> list[Element]:
        return self.of_kind(Kind.LOCATION)

    @property
    def new_elements(self) -> list[Element]:
        return [element for element in self.elements if element.new]

    @property
    def whereabouts(self) -> list[tuple[Element | None, list[Element]]]:
        """Each location with who is there, then anyone who is nowhere yet."""
        crowds: dict[str, list[Element]] = {}
        for character in self.characters:
            crowds.setdefault(character.place, []).append(character)
        placed = [(location, crowds.get(location.name, [])) for location in self.locations]
        return [*placed, (None, crowds[""])] if "" in crowds else [*placed]

    def after(self, versions: Sequence[Effects]) -> "World":
        """M11: this world with current versions applied, in story order.

        Introductions go first because a rewritten scene may use an element from a later one. An
        element that is still used after its introduction was struck out stays, by name alone.
        One that is used only as another kind than it was brought in as is of that kind.
        """
        found, used_as = dict(self.by_key), _kinds_in_use(versions)

        def bring_in(name: str, kind: str, description: str = "") -> Element:
            return found.setdefault(name_key(name), Element(name, kind, description, new=True))

        for element in (element for version in versions for element in version.introduces):
            kinds = used_as.get(name_key(element.name), [element.kind])
            kind = element.kind if element.kind in kinds else kinds[0]
            bring_in(element.name, kind, element.description)
        for move in (move for version in versions for move in version.moves):
            who = bring_in(move.character, Kind.CHARACTER)
            where = bring_in(move.location, Kind.LOCATION)
            if (who.kind, where.kind) == (Kind.CHARACTER, Kind.LOCATION):
                found[name_key(who.name)] = replace(who, place=where.name)
        for version in versions:
            bring_in(version.focus.name, version.focus.kind)
        return World(_in_order(found.values()))


def labels(effects: Effects | None) -> list[str]:
    """What a version does, in words: its focus, then what it brings in, then its moves."""
    if effects is None:
        return []
    return [
        f"About {effects.focus.name}",
        *(f"New {element.kind}: {element.name}" for element in effects.introduces),
        *(f"{move.character} → {move.location}" for move in effects.moves),
    ]


def shown_labels(effects: Effects) -> list[str]:
    """As `labels`, which denials are hashed with, but right for any script's direction."""
    moves = (prose.move_label(*move) for move in effects.moves)
    return [*labels(effects._replace(moves=())), *moves]


def check_cap(before: World, after: World, cap: int | None) -> None:
    """M6: the cap only refuses a move that brings something in."""
    if cap is None or len(after.new_elements) <= cap or after.by_key.keys() <= before.by_key.keys():
        return
    raise conflict(
        f"The host has capped the new elements at {cap}, and this would make "
        f"{len(after.new_elements)}. Tell it with the characters, places and things that exist.",
        code="cap-reached",
    )


def check_kinds(recast: Sequence[Element], others: Iterable[tuple[int, Effects]]) -> None:
    """M11: an element keeps its kind while another scene, given with its number, relies on it."""
    kinds = {name_key(element.name): element.kind for element in recast}
    for number, effects in others:
        for used in (*effects.moved, effects.focus):
            if (kind := kinds.get(name_key(used.name), used.kind)) != used.kind:
                raise conflict(
                    f"{used.name} cannot become a {kind} while #{number} uses that name for a "
                    f"{used.kind}. Leave it a {used.kind}, or give the {kind} another name.",
                    code="kind-in-use",
                )


def _kinds_in_use(versions: Sequence[Effects]) -> dict[str, list[str]]:
    """Moves come first, so that how often a focus is repeated makes no difference."""
    kinds: dict[str, list[str]] = {}
    moved = (element for version in versions for element in version.moved)
    for element in (*moved, *(version.focus for version in versions)):
        kinds.setdefault(name_key(element.name), []).append(element.kind)
    return kinds


def _in_order(elements: Iterable[Element]) -> tuple[Element, ...]:
    return tuple(
        sorted(elements, key=lambda element: prose.fold(element.name) if element.new else "")
    )

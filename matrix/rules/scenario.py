"""The host's opening, as typed, and the world that it describes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from campaigns import limits
from campaigns.refusal import Refusal
from campaigns.text import clean_line, clean_text, name_key, tidy_text
from matrix.rules.world import Element, Kind, World

HIGHEST_CAP = 99
MOST_ELEMENTS = 500
_BULLET = re.compile(r"^\s*(?:[-*]\s+|•\s*)")


@dataclass(frozen=True)
class Scenario:
    title: str = ""
    backstory: str = ""
    problem: str = ""
    cast: str = ""
    locations: str = ""

    def tidied(self) -> "Scenario":
        """All that a draft must satisfy."""
        long = limits.BACKSTORY_CHARACTERS
        return Scenario(
            title=clean_line(self.title, "The title"),
            backstory=clean_text(self.backstory, "The backstory", long, required=False),
            problem=clean_text(self.problem, "The problem", limits.POST_CHARACTERS, required=False),
            cast=clean_text(self.cast, "The cast", long, required=False),
            locations=clean_text(self.locations, "The locations", long, required=False),
        )

    def opening_world(self) -> World:
        """All that a game must satisfy to start."""
        if not self.problem.strip():
            raise Refusal(
                "The problem cannot be empty: it is the question that play will answer.",
                code="empty",
            )
        found: dict[str, Element] = {}
        for where, name, description in _lines(self.locations, "locations"):
            _add(found, where, Element(name, Kind.LOCATION, description))
        for where, name, description in _lines(self.cast, "cast"):
            name, place = _split_start(found, where, name)
            _add(found, where, Element(name, Kind.CHARACTER, description, place))
        if not found:
            raise Refusal(
                "The cast and the locations are both empty. "
                "Every action is about a character or a location, so name at least one.",
                code="empty",
            )
        return World(tuple(found.values()))

    def plus(self, newcomers: Iterable[Element]) -> "Scenario":
        """With a line for each character or location that it does not yet have."""
        lines = (*_lines(self.cast, ""), *_lines(self.locations, ""))
        had = {name_key(one) for _, name, _ in lines for one in (name, name.partition("@")[0])}
        # In a name, these would start its description or its place.
        safe = (replace(one, name=re.sub(r"\s*[:：]|(?<=\s)@", " ", one.name)) for one in newcomers)
        new = World(tuple(one for one in safe if name_key(one.name) not in had))
        return replace(
            self,
            cast="\n".join(filter(None, [self.cast, *map(_line, new.characters)])),
            locations="\n".join(filter(None, [self.locations, *map(_line, new.locations)])),
        )

    def listing(self, world: World) -> "Scenario":
        """This scenario, with its cast and locations written out from that world."""
        return replace(
            self,
            cast="\n".join(map(_line, world.characters)),
            locations="\n".join(map(_line, world.locations)),
        )


def clean_cap(cap: int | None) -> int | None:
    if cap is not None and not 0 <= cap <= HIGHEST_CAP:
        raise Refusal(
            f"The cap on new elements must be from 0 to {HIGHEST_CAP}, or left empty.",
            code="out-of-range",
        )
    return cap


def _line(element: Element) -> str:
    start = f" @ {element.place}" if element.place else ""
    return element.name + start + (f": {element.description}" if element.description else "")


def _lines(text: str, field: str) -> Iterator[tuple[str, str, str]]:
    """Each line is `Name: description`. Bullets, and a dash for the colon, read the same."""
    for number, line in enumerate(tidy_text(text).split("\n"), start=1):
        if line.strip():
            parting = "[:：\t]" if re.search("[:：\t]", line.strip()) else r"\s[-–—]\s"
            name, *description = re.split(parting, _BULLET.sub("", line).strip(), maxsplit=1)
            yield f"line {number} of the {field}", name, "".join(description).strip()


def _split_start(found: dict[str, Element], where: str, name: str) -> tuple[str, str]:
    """`Name @ Location` starts a character somewhere."""
    ends_in_a_place = name_key(name.partition("@")[2]) in found
    name, *start = re.split("@" if ends_in_a_place else r"\s@", name, maxsplit=1)
    if not start:
        return name, ""
    location = found.get(name_key(start[0]))
    if location is None or location.kind != Kind.LOCATION:
        raise Refusal(
            f"On {where}, {name.strip()} starts at “{start[0].strip()}”, "
            "which is not one of the locations.",
            code="unknown-element",
        )
    return name, location.name


def _add(found: dict[str, Element], where: str, element: Element) -> None:
    name = clean_line(element.name, f"The name before the colon on {where}")
    if name_key(name) in found:
        raise Refusal(
            f"“{name}”, on {where}, is named twice. Each name can be used once.", code="name-taken"
        )
    if len(found) >= MOST_ELEMENTS:
        raise Refusal(
            f"A scenario can have at most {MOST_ELEMENTS} characters and locations.",
            code="too-many-elements",
        )
    found[name_key(name)] = replace(element, name=name)

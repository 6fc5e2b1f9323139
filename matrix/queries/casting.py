"""A scenario's cast and locations, from the world."""

from collections.abc import Iterable

from django.utils.text import Truncator

from campaigns import prose
from campaigns.models import Character
from campaigns.models.characters import Kind as EntryKind
from matrix.rules.scenario import Scenario
from matrix.rules.world import Element, Kind

ENTRY_KINDS: dict[str, str] = {
    Kind.CHARACTER: EntryKind.PERSON,
    Kind.LOCATION: EntryKind.PLACE,
    Kind.THING: EntryKind.THING,
}
_ELEMENT_KINDS = {entry: element for element, entry in ENTRY_KINDS.items()}


def with_entries(scenario: Scenario, entries: Iterable[Character]) -> Scenario:
    return scenario.plus(
        Element(one.name, _ELEMENT_KINDS[one.kind], _opening(one.description)) for one in entries
    )


def _opening(description: str) -> str:
    return Truncator(" ".join(prose.plain_document(description).split())).chars(200)

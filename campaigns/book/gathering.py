"""A campaign's book is the same for every reader, so a GM's copy can be handed round."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from campaigns.book.kinds import Passage, Piece, Plate, Style, Volume
from campaigns.models import Campaign, Character
from campaigns.models.characters import Kind
from campaigns.registry import game_apps
from campaigns.snapshot import ids_in_batches


class Title(NamedTuple):
    """Of the book at level 1, or of a volume at level 2."""

    level: int
    text: str


def pieces_of(campaign: Campaign) -> Iterator[Piece | Title]:
    """Read it inside one `snapshot`."""
    yield Title(1, campaign.name)
    yield from [Plate(campaign.picture)] if campaign.picture else []
    yield Passage(Style.DOCUMENT, campaign.description)
    volumes = [Volume("The world", 80, _index), *(one for app in game_apps for one in app.volumes)]
    for volume in sorted(volumes, key=lambda one: one.order):
        pieces = iter(volume.pieces(campaign))
        if first := next(pieces, None):
            yield Title(2, volume.title)
            yield from chain([first], pieces)


def _index(campaign: Campaign) -> Iterator[Piece]:
    if campaign.map:
        yield Plate(campaign.map, "large")
    for kind in Kind:
        entries = Character.known.filter(campaign=campaign, kind=kind)
        for number, ids in enumerate(ids_in_batches(entries)):
            yield from [] if number else [Passage(Style.CHAPTER, kind.plural)]
            for entry in Character.known.filter(pk__in=ids).select_related("picture", "owner"):
                yield from _entry(entry)


def _entry(entry: Character) -> Iterator[Piece]:
    yield Passage(Style.HEADING, entry.name)
    facts = [
        *([f"Also {', '.join(entry.other_names)}"] if entry.aliases else []),
        *([f"Played by {entry.owner.name}"] if entry.owner and not entry.npc else []),
        *["Retired"] * entry.retired,
    ]
    yield Passage(Style.NOTE, " · ".join(facts))
    yield from [Plate(entry.picture, "small")] if entry.picture else []
    yield Passage(Style.DOCUMENT, entry.description)

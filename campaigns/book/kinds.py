from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from campaigns.models import Campaign, Picture


class Style(Enum):
    # One that starts a chapter, and one within it.
    CHAPTER = "chapter"
    HEADING = "heading"
    # Neither has markup. A note is set smaller.
    LINE = "line"
    NOTE = "note"
    PROSE = "prose"
    DOCUMENT = "document"


class Passage(NamedTuple):
    style: Style
    text: str


class Plate(NamedTuple):
    picture: Picture
    size: str = "medium"


class Typeset(NamedTuple):
    """Words of our own, such as rules, that are already in each format."""

    html: str
    markdown: str


Piece = Passage | Plate | Typeset


class Volume(NamedTuple):
    title: str
    # Where it stands among the others.
    order: int
    # Only what anyone who can read the campaign may see. With none, the volume is left out.
    pieces: Callable[[Campaign], Iterable[Piece]]

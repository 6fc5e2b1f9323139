"""How a game tells search what there is to find."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns import prose
from campaigns.access import Viewer


class Hit(NamedTuple):
    title: str
    url: str
    byline: str
    text: str
    status: str = ""
    # What takes the markup out of `text`: `str`, if it can have none.
    read: Callable[[str], str] = prose.plain

    @property
    def words(self) -> str:
        return self.read(self.text)


@dataclass(frozen=True)
class Shelf:
    """One kind of thing that a campaign may have very many of. The database looks through it."""

    name: str
    label: str
    # Newest first, each with a `folded` column. Only what this viewer may read.
    rows: Callable[[Viewer], QuerySet[Any]]
    hit: Callable[[Any], Hit]
    # The fields that name whom a row is about. It is found by those names too.
    about: tuple[str, ...] = ()
    # Talk around the game is only offered, unless nothing else matches.
    is_aside: bool = False


@dataclass(frozen=True)
class Catalogue:
    """One kind of thing that a campaign has few enough of to compare them all, at each search."""

    name: str
    label: str
    # Only what this viewer may read.
    hits: Callable[[Viewer], Iterable[Hit]]
    # Whether a title is the thing's own name, and so is searched along with its text.
    by_title: bool = False

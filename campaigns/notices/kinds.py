"""What a game gives to be told: needs for one person, and news for a whole campaign."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple


class Passage(NamedTuple):
    moment: datetime
    author: str
    text: str


@dataclass(frozen=True)
class Need:
    """A line of "Waiting on you"."""

    campaign_name: str
    # What it is in, such as a game's title.
    place: str
    sentence: str
    url: str
    # One for each thing that the line stands for. Each is mailed once, and none if it is empty.
    keys: Sequence[str]
    # Whoever opens one of these pages has seen it, and is not mailed.
    shown_on: Sequence[str] = ()
    # For a need that grows, such as unread story: how far it has, and what came after a point.
    extent: int = 0
    passages_after: Callable[[int], Sequence[Passage]] = lambda extent: ()
    campaign_id: int | None = None
    # When its clock runs out, if it has one.
    lapses_at: datetime | None = None
    # The name and id of its topic, if that is played by mail and its mail shows this.
    topic: tuple[str, int] | None = None


class News(NamedTuple):
    """An announcement, in plain text."""

    headline: str
    text: str
    url: str

"""What a game hands to the world, or to another game, through the registry."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum
from typing import NamedTuple

from django.db.models import Q

from campaigns import prose
from campaigns.models import Campaign
from campaigns.prose.naming import words_in

# With more names than this, it is quicker to read every row.
_MOST_SOUGHT = 40


class Happening(NamedTuple):
    """W3, W4: something that took place."""

    row_id: int
    at: datetime
    # Its own words, as `prose.fold` leaves them.
    folded: str
    # The names that it is linked to, as a focus is, and the ids of entries that it is linked to.
    names: Iterable[str] = ()
    entry_ids: Iterable[int | None] = ()


class Sought:
    """Narrows a game's rows to those that may hold one of some names, or else lets all through."""

    def __init__(self, names: Iterable[str] | None = None) -> None:
        words = set(filter(None, map(words_in, names or ())))
        self._names = words if names is not None and len(words) <= _MOST_SOUGHT else {()}

    def within(self, folded_field: str) -> Q:
        """The longest word comes first, since it rules out the most."""
        held = (
            Q(*((f"{folded_field}__contains", one) for one in sorted(name, key=len)[::-1][:3]))
            or Q(pk__isnull=False)
            for name in self._names
        )
        return Q(*held, _connector=Q.OR) or Q(pk__in=[])

    def may_be_in(self, *texts: str) -> bool:
        folded = prose.fold(" ".join(texts))
        return any(all(word in folded for word in name) for name in self._names)


class Markup(Enum):
    NONE = "none"
    PROSE = "prose"
    DOCUMENT = "document"


class Told(NamedTuple):
    """A happening, as a timeline shows it."""

    where: str
    url: str
    text: str
    # Who proposed it, and the die.
    byline: str = ""
    markup: Markup = Markup.PROSE


@dataclass(frozen=True)
class Annal:
    """One kind of happening. Its game calls `services.appearances` as each comes and goes."""

    name: str
    # As in "Story", and "Stories".
    label: str
    plural: str
    tincture: str
    # The ids of a campaign's that may hold a name which is sought.
    find: Callable[[int, Sought], Iterable[int]]
    # Those of these ids that stand: for matching, and as anyone who reads the campaign is told.
    happenings: Callable[[Collection[int]], Iterable[Happening]]
    tell: Callable[[Campaign, Collection[int]], Mapping[int, Told]]


class Deed(NamedTuple):
    """W6: what another game has for the chronicle."""

    # The address of its page. The chronicle holds one deed for each.
    source: str
    text: str
    entry_id: int | None = None
    session_id: int | None = None


class Occasion(NamedTuple):
    """A game session, as other games know it."""

    pk: int
    title: str
    url: str


@dataclass(frozen=True)
class Chronicler:
    """What the game that keeps the chronicle does for the others. Write under the lock."""

    write: Callable[[int, Deed], None]
    # Changes only a deed that is still there.
    amend: Callable[[int, Deed], None]
    erase: Callable[[int, str], None]
    # Has the open pages of the game session with this id show its `session_part` afresh.
    refresh: Callable[[int | None], None]
    # By a campaign's id, and their own.
    occasions: Callable[[int, Collection[int]], Mapping[int, Occasion]]


class Span(NamedTuple):
    since: datetime
    until: datetime

    def holds(self, field: str) -> Q:
        return Q(**{f"{field}__gte": self.since, f"{field}__lt": self.until})


ALL_TIME = Span(datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC))

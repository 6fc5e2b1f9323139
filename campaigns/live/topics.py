"""How a game tells the hub what its pages follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.access import Viewer, Visitor
from campaigns.models import Campaign


class Update(NamedTuple):
    """What changed up to `version`. With no `html`, the page must redraw itself."""

    version: int
    html: str | None
    # The same HTML, part by part, so that a socket need not be sent what it already has.
    parts: Mapping[str, str] | None = None


class Mark(NamedTuple):
    """It stands for a member's own slots. A page that has another fetches them."""

    text: str
    # Own slots that come with it, and so need no fetching.
    html: str = ""


class Guests(NamedTuple):
    """For a topic whose readers have no accounts. Their sockets bring all their own slots."""

    cookie: str
    # Takes an id. While it stays the same, only a guest's own requests change their slots.
    basis: Callable[[int], object]
    # Takes an id, and any number of those cookies' values.
    marks: Callable[[int, Sequence[str]], Sequence[Mark]]


@dataclass(frozen=True, eq=False)
class TopicKind:
    """Something with a version that pages follow at /ws/<name>/<id>/."""

    name: str
    # The campaign of a topic that this visitor may follow. Raises Http404 for any other.
    campaign_for: Callable[[Visitor, int], Campaign]
    versions: Callable[[list[int]], dict[int, int]]
    # Takes an id and a version. The result may hold only what every viewer may see.
    changes: Callable[[int, int], Update]
    # The token, for each of these topics that has one, which lets anyone follow it.
    watch_tokens: Callable[[list[int]], dict[int, str]] = lambda ids: {}
    # Takes an id. With none, a member fetches their own slots at every version.
    marks: Callable[[int, Sequence[Viewer]], Sequence[Mark]] | None = None
    # Other names whose changes, under the same id, may change this one's version.
    follows: tuple[str, ...] = ()
    # The same, for changes that come in floods and can wait. A larger room waits longer.
    gathers: tuple[str, ...] = ()
    guests: Guests | None = None

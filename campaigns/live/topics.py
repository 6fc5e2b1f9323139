"""How a game tells the hub what its pages follow."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.access import Visitor
from campaigns.models import Campaign


class Update(NamedTuple):
    """What changed up to `version`. With no `html`, the page must redraw itself."""

    version: int
    html: str | None
    # For a topic that is rendered whole: the same HTML, part by part.
    parts: Mapping[str, str] | None = None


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

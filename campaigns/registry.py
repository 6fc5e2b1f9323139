"""How a game plugs into the site. Each game app registers one `GameApp` when Django starts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.access import Viewer, Visitor
from campaigns.models import Campaign, Character, User


class Tab(NamedTuple):
    label: str
    # The name of an address that takes the campaign's slug.
    url_name: str


class Part(NamedTuple):
    """A game's share of a page that spans the games."""

    template: str
    context: Mapping[str, object]


class Update(NamedTuple):
    """What changed up to `version`. With no `html`, the page must redraw itself."""

    version: int
    html: str | None
    # For a topic that is rendered whole: the same HTML, part by part.
    parts: Mapping[str, str] | None = None


@dataclass(frozen=True)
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


class CharacterParts(NamedTuple):
    part: Part | None = None
    by_contact_id: Mapping[int, Part] = {}


class Sample(NamedTuple):
    campaign: Campaign
    gm: User
    players: tuple[User, ...]


@dataclass(frozen=True)
class GameApp:
    tabs: tuple[Tab, ...]
    topics: tuple[TopicKind, ...]
    home_part: Callable[[User], Part]
    campaign_part: Callable[[Viewer], Part]
    add_sample: Callable[[Sample], None]
    character_parts: Callable[[Character], CharacterParts] = lambda character: CharacterParts()
    campaign_created: Callable[[Campaign], None] = lambda campaign: None
    # Called under the campaign's lock, after someone has left, been removed or changed role.
    role_changed: Callable[[Viewer], None] = lambda member: None
    # Called several times a second, and once when a server process starts.
    do_due_work: Callable[[], None] = lambda: None
    after_downtime: Callable[[], None] = lambda: None


game_apps: list[GameApp] = []


def topic_kind(name: str) -> TopicKind | None:
    return next((kind for app in game_apps for kind in app.topics if kind.name == name), None)

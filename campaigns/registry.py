"""How a game plugs into the site. Each game app registers one `GameApp` when Django starts."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Model, QuerySet

from campaigns.access import Viewer
from campaigns.archive import Archive
from campaigns.book.kinds import Volume
from campaigns.calendars import Fixture as Fixture
from campaigns.importing.hooks import Heirloom, Importing
from campaigns.live.topics import TopicKind as TopicKind
from campaigns.live.topics import Update as Update
from campaigns.models import Campaign, Character, User
from campaigns.notices.by_mail import ByMail
from campaigns.notices.kinds import Need as Need
from campaigns.notices.kinds import News as News
from campaigns.notices.kinds import Passage as Passage
from campaigns.sample import Sample as Sample
from campaigns.search.shelves import Catalogue
from campaigns.search.shelves import Hit as Hit
from campaigns.search.shelves import Shelf as Shelf
from campaigns.world.kinds import Annal, Chronicler, Span, Told


class Tab(NamedTuple):
    label: str
    # The name of an address that takes the campaign's slug.
    url_name: str


class Part(NamedTuple):
    """A game's share of a page that spans the games."""

    template: str
    context: Mapping[str, object]


class CharacterParts(NamedTuple):
    part: Part | None = None
    by_contact_id: Mapping[int, Part] = {}
    # For the line under their name.
    facts: Part | None = None


@dataclass(frozen=True)
class GameApp:
    tabs: tuple[Tab, ...]
    topics: tuple[TopicKind, ...]
    home_part: Callable[[User], Part]
    campaign_part: Callable[[Viewer], Part]
    # It yields between stretches of play, to give the other games a turn.
    add_sample: Callable[[Sample], Iterable[None]]
    character_parts: Callable[[Character], CharacterParts] = lambda character: CharacterParts()
    campaign_created: Callable[[Campaign], None] = lambda campaign: None
    # Called under the campaign's lock, after someone has left, been removed or changed role.
    role_changed: Callable[[Viewer], None] = lambda member: None
    # Called under the lock, with the id of whoever played the character until now.
    owner_changed: Callable[[Character, int | None], None] = lambda character, former_id: None
    # Called before an account is deleted, to take its name out of anything named for it.
    forget: Callable[[User], None] = lambda user: None
    # Called several times a second. It must leave archived campaigns alone.
    do_due_work: Callable[[], None] = lambda: None
    # Called for campaigns whose clocks have been stopped, by downtime or by archiving.
    resume: Callable[[QuerySet[Campaign]], None] = lambda campaigns: None
    # Across all of someone's campaigns, in a fixed number of queries.
    needs: Callable[[User], Iterable[Need]] = lambda user: ()
    # For each kind of announcement, the news of a row as it is now, or None if it is hidden.
    news: Mapping[str, Callable[[int], News | None]] = field(default_factory=dict)
    shelves: tuple[Shelf, ...] = ()
    # What search knows by its name alone. Each has a `__str__` and a `get_absolute_url`.
    named: Callable[[Viewer], Iterable[Model]] = lambda viewer: ()
    add_to_archive: Callable[[Archive], None] = lambda archive: None
    catalogues: tuple[Catalogue, ...] = ()
    # As `named`, for what search also knows by the few lines that describe it.
    described: Callable[[Viewer], Iterable[Hit]] = lambda viewer: ()
    # For someone's calendar, across all their campaigns.
    fixtures: Callable[[User], Iterable[Fixture]] = lambda user: ()
    by_mail: ByMail | None = None
    # What it adds to each entry's "What has happened".
    annals: tuple[Annal, ...] = ()
    # Whether it has an entry in play by name alone, so that it cannot be hidden.
    holds: Callable[[Character], bool] = lambda entry: False
    # Whether a viewer may see the picture with this id, on some page of its own.
    shows_picture: Callable[[Viewer, int], bool] = lambda viewer, pk: False
    # Its share of the World tab.
    world_part: Callable[[Viewer], Part | None] = lambda viewer: None
    # For the game session with this id: what everyone sees of it there, and a viewer's buttons.
    session_part: Callable[[Campaign, int], Part | None] = lambda campaign, pk: None
    session_offers: Callable[[Viewer, int], Part | None] = lambda viewer, pk: None
    # Called under the lock.
    session_deleted: Callable[[Campaign, int], None] = lambda campaign, pk: None
    # A few lines on what took place in a span of time, for a game session's "Previously".
    lately: Callable[[Campaign, Span], Iterable[Told]] = lambda campaign, span: ()
    chronicler: Chronicler | None = None
    # Called under the lock with a GM and a hook's text. It returns a draft.
    draft_story: Callable[[Viewer, str], Model] | None = None
    volumes: tuple[Volume, ...] = ()
    importing: Importing = field(default_factory=Importing)
    heirlooms: tuple[Heirloom, ...] = ()
    # Its card on the landing page, with a way into the sample if that is on show.
    landing_part: Callable[[Campaign | None], Part | None] = lambda sample: None


game_apps: list[GameApp] = []


def topic_kind(name: str) -> TopicKind | None:
    return next((kind for app in game_apps for kind in app.topics if kind.name == name), None)


def archive_of(viewer: Viewer) -> Archive:
    archive = Archive(viewer)
    for app in game_apps:
        app.add_to_archive(archive)
    return archive


def annals() -> dict[str, Annal]:
    return {annal.name: annal for app in game_apps for annal in app.annals}


def chronicler() -> Chronicler:
    return next(app.chronicler for app in game_apps if app.chronicler)


def mail_games() -> list[ByMail]:
    return [app.by_mail for app in game_apps if app.by_mail]


def mail_game(topic: str) -> ByMail:
    return next(game for game in mail_games() if game.topic == topic)

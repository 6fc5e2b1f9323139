"""Games and their threads, as JSON."""

from datetime import datetime
from typing import Any, TypedDict

from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.api import listing, moves_on, read
from campaigns.api.problems import PREFIX
from campaigns.api.reading import as_json, number_in
from campaigns.models import Campaign, name_of
from campaigns.moves import CAMPAIGN, Found
from campaigns.paths import path_to
from campaigns.refusal import forbidden
from campaigns.snapshot import snapshot
from campaigns.text import whole_number
from matrix import access
from matrix.access import Reader
from matrix.models import Action, Game, Post, Problem, VetoRequest
from matrix.queries import story, thread
from matrix.queries.book import CREDIT
from matrix.queries.games import games_in, waiting_player
from matrix.queries.replay import Replayed, replay_of
from matrix.rules.reading import Reading
from matrix.rules.world import Element
from matrix.views.finders import ACTION, GAME, POST, PROBLEM, reader_at

ACTIONS_A_PAGE = 500


class ElementDetail(TypedDict):
    name: str
    kind: str
    description: str
    place: str
    new: bool


class ActionSummary(TypedDict):
    id: int
    number: int
    author: str
    text: str | None
    focus: str | None
    status: str
    dice: tuple[int, int] | None
    rewrites: int | None
    posted_at: datetime


class GameSummary(TypedDict):
    id: int
    version: int
    title: str
    status: str
    host: str
    stands_apart: bool
    picture: str | None
    map: str | None


class GameData(GameSummary):
    credit: str
    rules: str
    elements: list[ElementDetail]
    actions: list[ActionSummary]
    earlier: str | None
    story: list[int]


@require_safe
def game_json(request: HttpRequest, pk: int) -> JsonResponse:
    reader = access.game_for(request.user, pk)
    return as_json(game_data(reader, request.path, whole_number(request.GET.get("before"))))


def game_data(reader: Reader, path: str, before: int | None) -> GameData:
    row = reader.game
    before = min(before or row.action_count + 1, row.action_count + 1)
    first = max(1, before - ACTIONS_A_PAGE)
    actions = story.actions(row).filter(number__gte=first, number__lt=before).order_by("number")
    return GameData(
        **_summary(row),
        credit=CREDIT,
        rules=reverse("matrix_rules"),
        elements=list(map(_element, row.world.elements)),
        actions=[_action(reader, one) for one in actions],
        earlier=f"{path}?before={first}" if first > 1 else None,
        story=story.story_ids(row),
    )


def _summary(row: Game) -> GameSummary:
    return GameSummary(
        id=row.pk,
        version=row.version,
        title=row.title,
        status=row.status,
        host=name_of(row.host),
        stands_apart=row.stands_apart,
        picture=path_to("picture", row.picture_id, "large") if row.picture_id else None,
        map=path_to("picture", row.map_id, "large") if row.map_id else None,
    )


def _element(one: Element) -> ElementDetail:
    return ElementDetail(
        name=one.name, kind=one.kind, description=one.description, place=one.place, new=one.new
    )


def _action(reader: Reader, row: Action) -> ActionSummary:
    readable = reader.may_read(row)
    return ActionSummary(
        id=row.pk,
        number=row.number,
        author=name_of(row.post.author),
        text=row.post.text if readable else None,
        focus=row.focus if readable else None,
        status=row.status,
        dice=row.dice,
        rewrites=row.replaces_id,
        posted_at=row.post.created_at,
    )


class ListedGame(GameSummary):
    problem: str
    action_count: int
    last_post_at: datetime
    unread: int | None


@listing(CAMPAIGN / "games", rows=lambda at: games_in(at.viewer))
def games(at: Found[Campaign], row: Any) -> ListedGame:
    """A campaign's stories: open ones, then drafts, then closed ones."""
    return ListedGame(
        **_summary(row),
        problem=row.problem,
        action_count=row.action_count,
        last_post_at=row.last_post_at,
        unread=row.unread,
    )


class GameDetail(GameData):
    backstory: str
    problem: str
    cast: str
    locations: str
    epilogue: str
    element_cap: int | None
    length_is_advice: bool
    quiet_days: int | None
    players: list[str]
    waiting: str | None
    post_count: int
    read_to: int
    unread: int
    moves: dict[str, str]


@read(GAME, takes={"before": "An action's number, as `earlier` gives it."})
def game(at: Found[Game]) -> GameDetail:
    """A story, with its scenario, its world and its newest actions. `waiting` may not add next."""
    row, reader = at.row, reader_at(at)
    reading, waiting = thread.reading_of(reader) or Reading(), waiting_player(row)
    return GameDetail(
        **game_data(reader, PREFIX + row.get_absolute_url(), number_in(at, "before")),
        backstory=row.backstory,
        problem=row.problem,
        cast=row.cast,
        locations=row.locations,
        epilogue=row.epilogue,
        element_cap=row.element_cap,
        length_is_advice=not row.enforce_length,
        quiet_days=row.quiet_days,
        players=[seat.user.name for seat in row.players.select_related("user").order_by("pk")],
        waiting=waiting.name if waiting else None,
        post_count=row.post_count,
        read_to=reading.position,
        unread=max(0, row.post_count - reading.count),
        moves=moves_on(at, GAME, row),
    )


class Movement(TypedDict):
    character: str
    location: str


class ActionDetail(ActionSummary):
    url: str
    scene: int
    introduces: list[ElementDetail]
    movements: list[Movement]
    earlier_texts: list[str]
    rolled_by: str | None
    vetoed_by: str | None
    veto_reason: str
    moves: dict[str, str]


def _in_full(at: Found[Any], row: Action) -> ActionDetail:
    reader = reader_at(at)
    row.game, readable = reader.game, reader.may_read(row)
    _, introduces, movements = row.effects if readable else (None, (), ())
    return ActionDetail(
        **_action(reader, row),
        url=row.get_absolute_url(),
        scene=row.scene,
        introduces=list(map(_element, introduces)),
        movements=[Movement(character=who, location=where) for who, where in movements],
        earlier_texts=row.earlier_texts if readable else [],
        rolled_by=name_of(row.roll.roller) if row.dice else None,
        vetoed_by=name_of(row.vetoed_by) if row.vetoed else None,
        veto_reason=row.veto_reason,
        moves=moves_on(at, ACTION, row),
    )


@read(ACTION)
def action(at: Found[Action]) -> ActionDetail:
    """One version of a scene. Vetoed words are for the host, the GMs and their author."""
    return _in_full(at, at.row)


class PostDetail(TypedDict):
    id: int
    position: int
    kind: str
    url: str
    author: str | None
    text: str | None
    addressee: str | None
    problem: int | None
    removed: bool
    by_mail: bool
    posted_at: datetime
    action: ActionDetail | None
    moves: dict[str, str]


def _posts(at: Found[Game]) -> Any:
    after, since = (number_in(at, name) or 0 for name in ("after", "since"))
    found = thread.posts(at.row).filter(position__gt=after)
    return found.filter(version__gt=since) if since else found


@listing(
    GAME / "posts",
    rows=_posts,
    takes={
        "after": "A position. Only the posts that follow it.",
        "since": "A version of the game. Only the posts that are new or have changed since.",
    },
)
def posts(at: Found[Game], row: Post) -> PostDetail:
    """A story's thread, oldest first. A vetoed or removed text is null."""
    told = _in_full(at, row.action) if row.kind == Post.Kind.ACTION else None
    return PostDetail(
        id=row.pk,
        position=row.position,
        kind=row.kind,
        url=row.get_absolute_url(),
        author=row.author.name if row.author else None,
        text=told["text"] if told else None if row.removed else row.text,
        addressee=row.addressee.name if row.addressee else None,
        problem=row.problem_id,
        removed=row.removed,
        by_mail=row.by_mail,
        posted_at=row.created_at,
        action=told,
        moves=moves_on(at, POST, row),
    )


def _scenes(at: Found[Game]) -> Any:
    current = story.actions(at.row).filter(current=True)
    return current.select_related("roll__roller").order_by("scene")


@listing(GAME / "story", rows=_scenes)
def story_so_far(at: Found[Game], row: Action) -> ActionDetail:
    """The current version of each scene, in order."""
    return _in_full(at, row)


@listing(
    GAME / "never-happens",
    rows=lambda at: story.never_happens(at.row).select_related("roll__roller"),
)
def never_happens(at: Found[Game], row: Action) -> ActionDetail:
    """What the dice have denied, newest first."""
    return _in_full(at, row)


class ProblemDetail(TypedDict):
    id: int
    text: str
    is_opening: bool
    solved: bool
    moves: dict[str, str]


@listing(GAME / "problems", rows=lambda at: at.row.problems.order_by("pk"))
def problems(at: Found[Game], row: Problem) -> ProblemDetail:
    """A story's problems, as they were posed."""
    return ProblemDetail(
        id=row.pk,
        text=row.text,
        is_opening=row.is_opening,
        solved=row.solved,
        moves=moves_on(at, PROBLEM, row),
    )


class VetoRequestDetail(TypedDict):
    action: int
    note: str


def _sees_all(at: Found[Game]) -> None:
    if not reader_at(at).sees_all:
        raise forbidden("Only the host, or a GM, can read those.", code="not-the-host")


@listing(
    GAME / "veto-requests",
    require=_sees_all,
    rows=lambda at: at.row.veto_requests.filter(answered=False).order_by("pk"),
)
def veto_requests(at: Found[Game], row: VetoRequest) -> VetoRequestDetail:
    """For the host and the GMs, the open requests for a veto. They do not say who asked."""
    return VetoRequestDetail(action=row.action_id, note=row.note)


@require_safe
@snapshot()
def replay_json(request: HttpRequest, pk: int) -> JsonResponse:
    game = access.started_game_for(request.user, pk).game
    return as_json(replay_of(game, whole_number(request.GET.get("skip")) or 0))


@read(GAME / "replay", takes={"skip": "How many scenes to pass over."})
def replay(at: Found[Game]) -> Replayed:
    """Who went where in each scene of the story so far, 200 scenes at a time."""
    with snapshot():
        return replay_of(at.row, number_in(at, "skip") or 0)

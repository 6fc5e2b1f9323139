"""Game sessions and what they build, as JSON."""

from datetime import datetime
from typing import Any, TypedDict

from advancement import access
from advancement.forms.running import ChronicleFilter, picked_in
from advancement.models import Argument, Entry, GameSession, Hook, Prompt
from advancement.queries import world
from advancement.queries.arguments import arguments_of, made_by, retryable
from advancement.views.finders import ARGUMENT, ENTRY, HOOK, PROMPT, SESSION
from campaigns.access import Viewer
from campaigns.api import listing, moves_on, read
from campaigns.models import Campaign, name_of
from campaigns.moves import CAMPAIGN, Found, gm_role
from campaigns.refusal import Refusal


class SessionSummary(TypedDict):
    id: int
    version: int
    number: int
    title: str
    date: datetime | None
    phase: str


class AskedPrompt(TypedDict):
    id: int
    kind: str
    phase: str
    text: str


class ArgumentSummary(TypedDict):
    id: int
    prompt: int
    author: str
    character: int | None
    text: str | None
    because: str | None
    target: int | None
    die: int | None
    status: str
    retry_of: int | None


class SessionData(SessionSummary):
    prompts: list[AskedPrompt]
    arguments: list[ArgumentSummary]


def session_data(viewer: Viewer, row: GameSession) -> SessionData:
    picks = row.picks.all()
    return SessionData(
        **_summary(row),
        prompts=[AskedPrompt(id=p.pk, kind=p.kind, phase=p.phase, text=p.text) for p in picks],
        arguments=[_argument(viewer, argument) for argument in arguments_of(row)],
    )


def _summary(row: GameSession) -> SessionSummary:
    return SessionSummary(
        id=row.pk,
        version=row.version,
        number=row.number,
        title=row.title,
        date=row.starts_at,
        phase=row.phase,
    )


def _argument(viewer: Viewer, row: Argument) -> ArgumentSummary:
    readable = access.may_read(viewer, row)
    return ArgumentSummary(
        id=row.pk,
        prompt=row.pick_id,
        author=row.speaker,
        character=row.character_id,
        text=row.text if readable else None,
        because=row.because if readable else None,
        target=row.target,
        die=row.die,
        status=row.status,
        retry_of=row.retry_of_id,
    )


@listing(CAMPAIGN / "sessions", rows=lambda at: world.sessions_in(at.viewer))
def sessions(at: Found[Campaign], row: GameSession) -> SessionSummary:
    """A campaign's game sessions, newest first."""
    return _summary(row)


class SessionDetail(SessionData):
    time_zone: str
    # Its prompts by their ids in the library, as they are picked.
    pre_game: list[int]
    post_game: list[int]
    notes: str | None
    moves: dict[str, str]


@read(SESSION)
def session(at: Found[GameSession]) -> SessionDetail:
    """A game session, with its prompts and arguments. Its notes are for GMs."""
    picked = picked_in(at.row)
    return SessionDetail(
        **session_data(at.viewer, at.row),
        time_zone=at.row.time_zone,
        pre_game=picked["pre_game"],
        post_game=picked["post_game"],
        notes=at.row.notes if at.viewer.has_gm_role else None,
        moves=moves_on(at, SESSION, at.row),
    )


class ArgumentDetail(ArgumentSummary):
    url: str
    contact: str | None
    chance: int | None
    note: str | None
    entered_by: str | None
    by_mail: bool
    die_is_real: bool
    mistyped_dice: list[int]
    strike_reason: str
    created_at: datetime
    moves: dict[str, str]


@listing(SESSION / "arguments", rows=lambda at: arguments_of(at.row))
def arguments(at: Found[GameSession], row: Argument) -> ArgumentDetail:
    """A game session's arguments in full. A GM's note is for its author and the GMs."""
    row.pick.session = at.row
    is_told = at.viewer.has_gm_role or at.viewer.is_user(row.author_id)
    return ArgumentDetail(
        **_argument(at.viewer, row),
        url=row.get_absolute_url(),
        contact=row.contact_now if access.may_read(at.viewer, row) else None,
        chance=row.chance,
        note=row.note if is_told else None,
        entered_by=name_of(row.entered_by) if row.at_table else None,
        by_mail=row.by_mail,
        die_is_real=row.die_is_real,
        mistyped_dice=row.mistyped_dice,
        strike_reason=row.strike_reason,
        created_at=row.created_at,
        moves=moves_on(at, ARGUMENT, row),
    )


def _misses(at: Found[GameSession]) -> Any:
    misses = retryable(at.row)
    return misses if at.viewer.has_gm_role else misses.filter(made_by(at.viewer))


@listing(SESSION / "retries", rows=_misses)
def retries(at: Found[GameSession], row: Argument) -> ArgumentSummary:
    """Your earlier arguments that can be made again here. A GM gets everyone's."""
    return _argument(at.viewer, row)


class ChronicleEntry(TypedDict):
    id: int
    kind: str
    text: str
    session: int | None
    character: int | None
    contact: int | None
    argument: int | None
    moves: dict[str, str]


def _entries(at: Found[Campaign]) -> Any:
    form = ChronicleFilter(at.campaign, at.query)
    if not form.is_valid():
        raise Refusal(f"`{next(iter(form.errors))}` names nothing here.", code="invalid")
    return world.chronicle(at.viewer, **form.cleaned_data)


@listing(
    CAMPAIGN / "chronicle",
    rows=_entries,
    takes={
        "kind": "A kind of entry, or “world” for world events.",
        "character": "An id.",
        "session": "An id.",
    },
)
def chronicle(at: Found[Campaign], row: Entry) -> ChronicleEntry:
    """The chronicle, newest game session first. One session's entries are its brief."""
    return ChronicleEntry(
        id=row.pk,
        kind=row.kind,
        text=row.text,
        session=row.session_id,
        character=row.character_id,
        contact=row.contact_id,
        argument=row.argument_id,
        moves=moves_on(at, ENTRY, row),
    )


class HookDetail(TypedDict):
    id: int
    text: str
    status: str
    session: int | None
    argument: int | None
    moves: dict[str, str]


@listing(CAMPAIGN / "hooks", require=gm_role, rows=lambda at: world.hooks(at.viewer))
def hooks(at: Found[Campaign], row: Hook) -> HookDetail:
    """For a GM, the hooks, newest first."""
    return HookDetail(
        id=row.pk,
        text=row.text,
        status=row.status,
        session=row.session_id,
        argument=row.argument_id,
        moves=moves_on(at, HOOK, row),
    )


class LibraryPrompt(AskedPrompt):
    retired: bool
    moves: dict[str, str]


@listing(CAMPAIGN / "prompts", require=gm_role, rows=lambda at: at.row.prompts.all())
def prompts(at: Found[Campaign], row: Prompt) -> LibraryPrompt:
    """For a GM, the library of prompts."""
    return LibraryPrompt(
        id=row.pk,
        kind=row.kind,
        phase=row.phase,
        text=row.text,
        retired=row.retired,
        moves=moves_on(at, PROMPT, row),
    )

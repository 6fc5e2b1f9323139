"""The chronicle, the hooks, and lists of game sessions."""

from collections.abc import Iterator

from django.db.models import Case, Count, F, Q, QuerySet, When

from advancement.models import Entry, GameSession, Hook
from advancement.rules.prompts import ARGUING_PHASES, PERSONAL_KINDS, WORLD_KINDS, Phase
from campaigns.access import Viewer
from campaigns.models import Campaign, Character, User
from campaigns.queries import live_campaign_ids
from campaigns.search.names import Menu, Name
from campaigns.snapshot import ids_in_batches
from campaigns.text.names import sort_key

WORLD_EVENTS = "world"
HOOKS_AT_HAND = 12
_OLDEST_FIRST = (F("session__number").asc(nulls_first=True), "pk")


def sessions_in(viewer: Viewer) -> QuerySet[GameSession]:
    sessions = viewer.campaign.game_sessions.defer("notes")
    return sessions.annotate(entry_count=Count("entries")).order_by("-number")


def session_menu(campaign: Campaign) -> Menu:
    sessions = campaign.game_sessions.defer("notes").order_by("-number")
    return Menu(sessions, campaign, "session_names", _session_names)


def _session_names(sessions: QuerySet[GameSession]) -> Iterator[Name]:
    return (Name(one.pk, str(one), sort_key(str(one))) for one in sessions)


def open_sessions_of(user: User) -> QuerySet[GameSession]:
    sessions = GameSession.objects.filter(
        campaign__in=live_campaign_ids(user), phase__in=ARGUING_PHASES
    )
    return sessions.defer("notes").select_related("campaign").order_by("-pk")


def chronicle(
    viewer: Viewer, kind: str, character: Character | None, session: GameSession | None
) -> QuerySet[Entry]:
    """The newest game session first, and each one's entries in the order that they happened."""
    entries = told_in_full(viewer.campaign.chronicle.all())
    if kind:
        entries = entries.filter(kind__in=WORLD_KINDS if kind == WORLD_EVENTS else [kind])
    if character:
        entries = entries.filter(character=character)
    if session:
        entries = entries.filter(session=session)
    return entries.order_by(F("session__number").desc(nulls_last=True), "pk")


def whole_chronicle(viewer: Viewer) -> QuerySet[Entry]:
    return told_in_full(viewer.campaign.chronicle.all()).order_by(*_OLDEST_FIRST)


def chronicle_in_batches(viewer: Viewer) -> Iterator[list[Entry]]:
    for ids in ids_in_batches(whole_chronicle(viewer)):
        yield list(told_in_full(Entry.objects.filter(pk__in=ids)).order_by(*_OLDEST_FIRST))


def entries_of(session: GameSession) -> QuerySet[Entry]:
    return told_in_full(session.entries.all()).order_by("pk")


def history_of(character: Character) -> QuerySet[Entry]:
    entries = told_in_full(Entry.objects.filter(character=character, kind__in=PERSONAL_KINDS))
    return entries.order_by(*_OLDEST_FIRST)


def hooks(viewer: Viewer) -> QuerySet[Hook]:
    """The only way to hooks, and it gives a player none."""
    found = viewer.campaign.hooks.select_related("session", "argument").order_by("-pk")
    return found if viewer.has_gm_role else found.none()


def hooks_at_hand(viewer: Viewer, session: GameSession) -> QuerySet[Hook]:
    left_over = Q(status=Hook.Status.PLANNED, session__phase=Phase.CLOSED)
    useful = hooks(viewer).filter(Q(status=Hook.Status.OPEN) | Q(session=session) | left_over)
    return useful.order_by(Case(When(session=session, then=0), default=1), "-pk")[:HOOKS_AT_HAND]


def hooked_argument_ids(viewer: Viewer, session: GameSession) -> set[int]:
    return session.hooked_ids if viewer.has_gm_role else set()


def told_in_full(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.select_related(
        "session",
        "character",
        "contact",
        "argument__author",
        "argument__character",
        "argument__pick",
    )

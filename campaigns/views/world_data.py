"""What the API, and an entry's own JSON, read of the world."""

from datetime import datetime
from typing import Any, NotRequired, TypedDict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.access import Viewer
from campaigns.api import listing, moves_on, read
from campaigns.api.reading import as_json
from campaigns.models import Campaign, Character
from campaigns.moves import CAMPAIGN, Found
from campaigns.snapshot import snapshot
from campaigns.text import whole_number
from campaigns.views.data import Person, person
from campaigns.views.finders import APPEARANCE, ENTRY, ENTRY_OR_HEIR
from campaigns.world import entries, timelines
from campaigns.world.timelines import Moment

APPEARANCES_A_PAGE = 500


class EntrySummary(TypedDict):
    id: int
    url: str
    kind: str
    name: str
    aliases: list[str]
    description: str
    picture: str | None
    alt: str | None
    npc: bool
    retired: bool
    owner: Person | None
    pin: list[float] | None
    # For a GM.
    secret: NotRequired[str]
    hidden: NotRequired[bool]


class Tie(TypedDict):
    contact: int
    character: int
    name: str
    description: str


class EntryDetail(EntrySummary):
    ties: list[Tie]
    moves: dict[str, str]


class Happened(TypedDict):
    id: int
    kind: str
    url: str
    where: str
    text: str
    byline: str
    at: datetime


class HappenedDetail(Happened):
    moves: dict[str, str]


def _summary(viewer: Viewer, entry: Character) -> EntrySummary:
    summary = EntrySummary(
        id=entry.pk,
        url=entry.get_absolute_url(),
        kind=entry.kind,
        name=entry.name,
        aliases=entry.other_names,
        description=entry.description,
        picture=entry.picture.get_absolute_url() if entry.picture else None,
        alt=entry.picture.alt if entry.picture else None,
        npc=entry.is_person and entry.npc,
        retired=entry.retired,
        owner=person(entry.owner),
        pin=None if entry.x is None or entry.y is None else [entry.x, entry.y],
    )
    if viewer.has_gm_role:
        summary["secret"], summary["hidden"] = entry.secret, entry.hidden
    return summary


def _happened(moment: Moment) -> Happened:
    appearance, annal, told = moment
    return Happened(
        id=appearance.pk,
        kind=annal.name,
        url=told.url,
        where=told.where,
        text=told.text,
        byline=told.byline,
        at=appearance.at,
    )


@listing(
    CAMPAIGN / "world",
    rows=lambda at: entries.listed(at.viewer, at.query.get("show", "")),
    takes={"show": f"One of: {', '.join(entries.FILTERS)}."},
)
def world_entries(at: Found[Campaign], row: Character) -> EntrySummary:
    """A campaign's people, places and things."""
    return _summary(at.viewer, row)


@read(ENTRY_OR_HEIR)
def world_entry(at: Found[Character]) -> EntryDetail:
    """A person, a place or a thing, with the characters whose contact it is."""
    ties = [
        Tie(
            contact=one.pk,
            character=one.character_id,
            name=one.character.name,
            description=one.description,
        )
        for one in at.row.ties.select_related("character")
    ]
    return EntryDetail(**_summary(at.viewer, at.row), ties=ties, moves=moves_on(at, ENTRY, at.row))


class _Moments:
    """Sliced like a queryset."""

    def __init__(self, at: Found[Character]) -> None:
        self.entry = at.row
        self.struck = at.viewer.has_gm_role and at.query.get("struck") == "1"

    def __getitem__(self, page: slice) -> list[Moment]:
        rows = timelines.appearances_of(self.entry, struck=self.struck)
        return timelines.moments_of(self.entry, rows[page])


@listing(
    ENTRY_OR_HEIR / "appearances",
    rows=_Moments,
    takes={"struck": "From a GM, 1 for the false matches."},
)
def appearances(at: Found[Any], moment: Moment) -> HappenedDetail:
    """What has happened that concerns an entry, newest first."""
    return HappenedDetail(**_happened(moment), moves=moves_on(at, APPEARANCE, moment.appearance))


@require_safe
@snapshot()
def entry_json(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, entry = access.entry_or_heir_for(request.user, pk)
    if entry.pk != pk:
        return redirect(f"{entry.get_absolute_url()[:-1]}.json")
    page = whole_number(request.GET.get("page")) or 1
    last = page * APPEARANCES_A_PAGE
    rows = list(timelines.appearances_of(entry)[last - APPEARANCES_A_PAGE : last + 1])
    moments = timelines.moments_of(entry, rows[:APPEARANCES_A_PAGE])
    onward = f"{request.path}?page={page + 1}" if rows[APPEARANCES_A_PAGE:] else None
    listed = {"appearances": [*map(_happened, moments)], "next": onward}
    return as_json({**_summary(viewer, entry), **listed})

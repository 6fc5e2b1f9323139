"""What entered the world between the last game session and this one."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, Q, QuerySet, Subquery, When

from advancement.models import Entry, GameSession
from advancement.queries.annals import told_of
from advancement.queries.world import told_in_full
from campaigns import prose
from campaigns.compiled import Compiled
from campaigns.models import Character
from campaigns.registry import game_apps
from campaigns.world.kinds import ALL_TIME, Markup, Span, Told

MOST_ENTRIES, MOST_NEWCOMERS = 12, 20
_READERS: dict[Markup, Callable[[str], str]] = {
    Markup.NONE: str,
    Markup.PROSE: prose.plain,
    Markup.DOCUMENT: prose.plain_document,
}


class Previously(NamedTuple):
    # Each with its markup taken out.
    lines: list[Told]
    has_more: bool
    # The name and the address of each.
    newcomers: list[tuple[str, str]]


def _before(campaign_id: int, number: int) -> QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=campaign_id, number__lt=number).order_by("-number")


@Compiled
def _last_played(campaign_id: int, number: int) -> QuerySet[GameSession, Any]:
    return _before(campaign_id, number).exclude(played_at=None).values_list("played_at")[:1]


@Compiled
def _latest(campaign_id: int, number: int, since: datetime, until: datetime) -> QuerySet[Entry]:
    of_before = Q(session=None) | Q(session__number__lt=number)
    of_the_last = Q(session=Subquery(_before(campaign_id, number).values("pk")[:1]))
    is_new = of_the_last | (of_before & Span(since, until).holds("created_at"))
    entries = told_in_full(Entry.objects.filter(is_new, campaign=campaign_id))
    written_first = Case(When(argument=None, then=0), default=1)
    return entries.order_by(written_first, "-pk")[: MOST_ENTRIES + 1]


@Compiled
def _newcomers(campaign_id: int, since: datetime, until: datetime) -> QuerySet[Character]:
    known = Character.known.filter(Span(since, until).holds("known_since"), campaign=campaign_id)
    return known.order_by("-known_since").only("name", "kind")[:MOST_NEWCOMERS]


def previously(session: GameSession) -> Previously:
    """The same for everyone. What a GM wrote, such as a recap, comes before what was argued."""
    campaign = session.campaign
    [since] = _last_played.first(campaign.pk, session.number) or [ALL_TIME.since]
    span = Span(since, session.played_at or ALL_TIME.until)
    latest = _latest(campaign.pk, session.number, *span)
    for entry in latest:
        entry.campaign = campaign
    shown = sorted(latest[:MOST_ENTRIES], key=lambda one: (bool(one.argument_id), one.pk))
    lines = [
        *map(told_of, shown),
        *(one for app in game_apps for one in app.lately(campaign, span)),
    ]
    return Previously(
        [_in_brief(one) for one in lines],
        bool(latest[MOST_ENTRIES:]),
        [(one.name, one.get_absolute_url()) for one in _newcomers(campaign.pk, *span)],
    )


def _in_brief(told: Told) -> Told:
    """A game session is named by its number alone."""
    return told._replace(text=_READERS[told.markup](told.text), where=told.where.partition(":")[0])

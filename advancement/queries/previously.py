"""What entered the world between the last game session and this one."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Case, Q, Subquery, When

from advancement.models import GameSession
from advancement.queries.annals import told_of
from advancement.queries.world import told_in_full
from campaigns import prose
from campaigns.models import Character
from campaigns.registry import game_apps
from campaigns.world.kinds import Markup, Span, Told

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


def previously(session: GameSession) -> Previously:
    """The same for everyone. What a GM wrote, such as a recap, comes before what was argued."""
    campaign = session.campaign
    earlier = campaign.game_sessions.filter(number__lt=session.number)
    earlier = earlier.order_by("-number")
    since = earlier.exclude(played_at=None).values_list("played_at", flat=True).first()
    span = Span(since, session.played_at)
    of_before = Q(session=None) | Q(session__number__lt=session.number)
    of_the_last = Q(session=Subquery(earlier.values("pk")[:1]))
    entries = campaign.chronicle.filter(of_the_last | (of_before & span.holds("created_at")))
    written_first = Case(When(argument=None, then=0), default=1)
    latest = list(told_in_full(entries).order_by(written_first, "-pk")[: MOST_ENTRIES + 1])
    shown = sorted(latest[:MOST_ENTRIES], key=lambda one: (bool(one.argument_id), one.pk))
    lines = [
        *map(told_of, shown),
        *(one for app in game_apps for one in app.lately(campaign, span)),
    ]
    known = Character.known.filter(span.holds("known_since"), campaign=campaign)
    newest = known.order_by("-known_since").only("name", "kind")[:MOST_NEWCOMERS]
    return Previously(
        [_in_brief(one) for one in lines],
        bool(latest[MOST_ENTRIES:]),
        [(one.name, one.get_absolute_url()) for one in newest],
    )


def _in_brief(told: Told) -> Told:
    """A game session is named by its number alone."""
    return told._replace(text=_READERS[told.markup](told.text), where=told.where.partition(":")[0])

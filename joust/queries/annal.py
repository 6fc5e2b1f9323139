"""What the lists add to the world: each joust that was ridden to its end, and stands."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.template.defaultfilters import pluralize

from campaigns.compiled import Compiled
from campaigns.models import Campaign
from campaigns.prose import isolated
from campaigns.registry import chronicler
from campaigns.world.kinds import Annal, Happening, Markup, Sought, Span, Told
from joust.models import Joust, Knight

JOUST = "joust"
JOUSTS_LATELY = 4


def happenings_among(jousts: QuerySet[Any]) -> Iterator[Happening]:
    """A knight who is no character counts by their name. A migration uses this too."""
    knights = "first__name", "second__name", "first__character", "second__character"
    finished = jousts.filter(status="finished").values_list("pk", "ended_at", *knights)
    for pk, at, first, second, *ids in finished:
        names = [name for name, linked in zip((first, second), ids, strict=True) if not linked]
        yield Happening(pk, at, "", names, ids)


def _happenings(ids: Collection[int]) -> Iterator[Happening]:
    return happenings_among(Joust.objects.filter(pk__in=ids))


def _find(campaign_id: int, sought: Sought) -> Iterable[int]:
    knights = Knight.objects.filter(campaign=campaign_id).order_by().values_list("pk", "name")
    named = [pk for pk, name in knights if sought.may_be_in(name)]
    return Joust.objects.filter(Q(first__in=named) | Q(second__in=named)).values_list(
        "pk", flat=True
    )


def _in_full(jousts: QuerySet[Joust]) -> QuerySet[Joust]:
    finished = jousts.filter(status=Joust.Status.FINISHED).defer("deal")
    return finished.select_related("first", "second", "tournament")


def _tell(campaign: Campaign, ids: Collection[int]) -> dict[int, Told]:
    jousts = list(_in_full(campaign.jousts.filter(pk__in=ids)))
    held_in = {one.session for one in jousts if one.session}
    sessions = chronicler().occasions(campaign.pk, held_in)
    told = {}
    for joust in jousts:
        session = sessions.get(joust.session or 0)
        where = session.title if session else "A friendly"
        if joust.tournament:
            where = f"{isolated(joust.tournament.name)} · {joust.label}"
        url = joust.get_absolute_url()
        told[joust.pk] = Told(where, url, result_of(joust), _spoils(joust), Markup.NONE)
    return told


def result_of(joust: Joust) -> str:
    won = joust.winning_side or 0
    winner, loser = (isolated(joust.knights[side].name) for side in (won, 1 - won))
    points = joust.first_points, joust.second_points
    if joust.yielded:
        return f"{loser} yielded to {winner}."
    if joust.ended_by_unhorsing:
        return f"{winner} beat {loser} by an unhorsing."
    deed = "drew with" if joust.winning_side is None else "beat"
    return f"{winner} {deed} {loser}, {points[won]}–{points[1 - won]}."


def _spoils(joust: Joust) -> str:
    names = [isolated(one.name) for one in joust.knights]
    horses = (f"{names[side]} took the horse of {names[1 - side]}" for side in joust.score.horses)
    passes = f"{len(joust.passes)} pass{pluralize(len(joust.passes), 'es')}"
    return " · ".join([passes, *dict.fromkeys(horses)])


ANNAL = Annal(JOUST, "Joust", "Jousts", "or", _find, _happenings, _tell)


@Compiled
def _friendlies_ended(campaign_id: int, since: datetime, until: datetime) -> QuerySet[Joust]:
    ended = Joust.objects.filter(Span(since, until).holds("ended_at"), campaign=campaign_id)
    return _in_full(ended.filter(tournament=None)).order_by("-ended_at")[:JOUSTS_LATELY]


def lately(campaign: Campaign, span: Span) -> Iterator[Told]:
    """Friendlies. A tournament is in the chronicle, with its champion."""
    for joust in _friendlies_ended(campaign.pk, *span):
        yield Told("Joust", joust.get_absolute_url(), result_of(joust), markup=Markup.NONE)

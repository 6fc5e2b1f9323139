"""What the game sessions want of someone, across all their campaigns."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.template.defaultfilters import pluralize

from advancement.models import Argument, GameSession, Pick
from advancement.models.arguments import STANDING
from advancement.queries.arguments import made_by_player
from advancement.rules.prompts import ARGUING_PHASES
from campaigns.access import PLAYING_ROLES
from campaigns.compiled import compiled
from campaigns.models import Role, User
from campaigns.paths import path_to
from campaigns.queries import live_campaign_ids
from campaigns.registry import Need

_SESSION = (
    "session",
    *(f"session__{one}" for one in ("number", "title", "campaign", "campaign__name")),
)
_SENTENCES = {
    "roll": "{count} argument{s} to roll for",
    "rework": "{count} argument{s} sent back to you",
    "judge": "{count} argument{s} to judge",
    "answer": "{count} prompt{s} to answer with an argument",
}


def needs(user: User) -> Iterator[Need]:
    keys = defaultdict(list)
    for task, key, session in _tasks(user):
        keys[task, *session].append(key)
    for (task, pk, number, title, campaign_id, campaign), own in keys.items():
        session = GameSession(pk=pk, number=number, title=title)
        sentence = _SENTENCES[task].format(count=len(own), s=pluralize(len(own)))
        pages = [session.get_absolute_url(), path_to("table", pk)]
        yield Need(
            campaign,
            str(session),
            sentence,
            pages[0],
            own,
            pages,
            campaign_id=campaign_id,
            topic=(GameSession.TOPIC, pk),
        )


def _tasks(user: User) -> Iterator[tuple[str, str, Any]]:
    for pk, changed_in, target, note, *session in _undecided(user):
        task = "roll" if target else "rework" if note else "judge"
        yield task, f"argument:{pk}:{changed_in}", session
    for pk, *session in _unanswered(user):
        yield "answer", f"pick:{pk}", session


def _open_picks(user: User, *roles: Role) -> QuerySet[Pick]:
    campaigns = live_campaign_ids(user, *roles)
    sessions = GameSession.objects.filter(campaign__in=campaigns, phase__in=ARGUING_PHASES)
    return Pick.objects.filter(session__in=sessions, phase=F("session__phase"))


@compiled
def _undecided(user: User) -> QuerySet[Any, Any]:
    is_waiting = Q(target=None, note="")
    return (
        Argument.objects.filter(STANDING, pick__in=_open_picks(user, *PLAYING_ROLES), die=None)
        .filter(is_waiting & Q(pick__in=_open_picks(user, Role.GM)) | ~is_waiting & Q(author=user))
        .exclude(lapsed=True)
        .order_by("pk")
        .values_list("pk", "changed_in", "target", "note", *(f"pick__{one}" for one in _SESSION))
    )


@compiled
def _unanswered(user: User) -> QuerySet[Any, Any]:
    answers = Argument.objects.filter(STANDING, made_by_player(user), pick=OuterRef("pk"))
    return _open_picks(user, Role.PLAYER).exclude(Exists(answers)).values_list("pk", *_SESSION)

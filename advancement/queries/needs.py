"""What the game sessions want of someone, across all their campaigns."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, Q
from django.template.defaultfilters import pluralize
from django.urls import reverse

from advancement.models import Argument, GameSession, Pick
from advancement.models.arguments import STANDING
from advancement.queries.arguments import made_by_player
from advancement.rules.prompts import ARGUING_PHASES
from campaigns.access import PLAYING_ROLES
from campaigns.models import Role, User
from campaigns.queries import live_memberships
from campaigns.registry import Need

_SENTENCES = {
    "roll": "{count} argument{s} to roll for",
    "rework": "{count} argument{s} sent back to you",
    "judge": "{count} argument{s} to judge",
    "answer": "{count} prompt{s} to answer with an argument",
}


def needs(user: User) -> Iterator[Need]:
    playing = live_memberships(user).filter(role__in=PLAYING_ROLES)
    sessions = GameSession.objects.filter(
        phase__in=ARGUING_PHASES, campaign__memberships__in=playing
    ).annotate(role=F("campaign__memberships__role"), campaign_name=F("campaign__name"))
    open_sessions = {session.pk: session for session in sessions.only("number", "title")}
    if not open_sessions:
        return
    run = [pk for pk, session in open_sessions.items() if session.role == Role.GM]
    keys = defaultdict(list)
    for task, session_id, key in _tasks(user, list(open_sessions), run):
        keys[task, session_id].append(key)
    for (task, session_id), own in keys.items():
        session = open_sessions[session_id]
        sentence = _SENTENCES[task].format(count=len(own), s=pluralize(len(own)))
        pages = [session.get_absolute_url(), reverse("table", args=[session_id])]
        yield Need(session.campaign_name, str(session), sentence, pages[0], own, pages)


def _tasks(user: User, session_ids: list[int], run: list[int]) -> Iterator[tuple[str, int, str]]:
    undecided: Any = Argument.objects.filter(
        STANDING,
        Q(author=user) | Q(pick__session__in=run),
        pick__session__in=session_ids,
        die=None,
        lapsed=False,
    ).values_list("pk", "changed_in", "pick__session", "author", "target", "note")
    for pk, changed_in, session_id, author_id, target, note in undecided.order_by("pk"):
        task = "roll" if target else "rework" if note else "judge"
        if session_id in run if task == "judge" else author_id == user.pk:
            yield task, session_id, f"argument:{pk}:{changed_in}"
    answers = Argument.objects.filter(STANDING, made_by_player(user), pick=OuterRef("pk"))
    picks = Pick.objects.filter(session__in=set(session_ids) - set(run), phase=F("session__phase"))
    for pk, session_id in picks.exclude(Exists(answers)).values_list("pk", "session"):
        yield "answer", session_id, f"pick:{pk}"

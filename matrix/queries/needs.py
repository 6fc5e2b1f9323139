"""What the stories want of someone, across all their campaigns."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db.models import Exists, F, FilteredRelation, OuterRef, Q, QuerySet
from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from campaigns import prose
from campaigns.access import PLAYING_ROLES
from campaigns.compiled import compiled
from campaigns.models import Role, User, name_of
from campaigns.queries import live_memberships
from campaigns.registry import Need, Passage
from matrix.models import Game, Post, VetoRequest

PASSAGES_IN_MAIL = 10
_NAMES = ("title", "campaign__name")


def needs(user: User) -> Iterator[Need]:
    yield from _veto_requests(user)
    yield from _prompts(user)
    yield from _unread_stories(user)


@compiled
def _open_requests(user: User) -> QuerySet[Any, Any]:
    memberships = live_memberships(user)
    hosted = Game.objects.filter(campaign__in=memberships.values("campaign")).filter(
        Q(host=user) | Q(campaign__in=memberships.filter(role=Role.GM).values("campaign"))
    )
    requests = VetoRequest.objects.filter(answered=False, game__in=hosted).order_by("pk")
    return requests.values_list("pk", "game", *(f"game__{name}" for name in _NAMES))


def _veto_requests(user: User) -> Iterator[Need]:
    keys = defaultdict(list)
    for pk, *game in _open_requests(user):
        keys[tuple(game)].append(f"veto:{pk}")
    for (game_id, title, campaign), own in keys.items():
        url = Game(pk=game_id).get_absolute_url()
        sentence = f"{len(own)} request{pluralize(len(own))} for a veto"
        yield Need(campaign, title, sentence, url, own, shown_on=[url])


@compiled
def _unanswered_prompts(user: User) -> QuerySet[Any, Any]:
    playing = live_memberships(user).filter(role__in=PLAYING_ROLES).values("campaign")
    later = Post.objects.filter(game=OuterRef("game"), position__gt=OuterRef("position"))
    return (
        Post.objects.filter(addressee=user, kind=Post.Kind.PROMPT)
        .filter(game__status=Game.Status.OPEN, game__campaign__in=playing)
        .exclude(Exists(later.filter(author=user)))
        .annotate(mark=FilteredRelation("game__bookmarks", condition=Q(game__bookmarks__user=user)))
        .order_by("pk")
        .values_list(
            *("game", "position", "mark__position", "mark__stepped_out"),
            *(f"game__{name}" for name in _NAMES),
        )
    )


def _prompts(user: User) -> Iterator[Need]:
    """A prompt waits until its addressee posts anything, or reads it and steps out."""
    newest = {game_id: rest for game_id, *rest in _unanswered_prompts(user)}
    for game_id, (position, read, has_stepped_out, title, campaign) in newest.items():
        keys = [f"prompt:{game_id}:{position}"] if position > (read or 0) else []
        if keys or not has_stepped_out:
            url = Post(game_id=game_id, position=position).get_absolute_url()
            yield Need(campaign, title, "The host asks you: what happens next?", url, keys)


@compiled
def _unread_games(user: User) -> QuerySet[Any, Any]:
    """Games that someone has opened, and open ones that have moved since they joined."""
    is_new = Q(
        mark__position=None,
        status=Game.Status.OPEN,
        last_post_at__gte=F("member__joined_at"),
        member__role__in=PLAYING_ROLES,
    )
    member = FilteredRelation(
        "campaign__memberships", condition=Q(campaign__memberships__user=user)
    )
    mark = FilteredRelation("bookmarks", condition=Q(bookmarks__user=user))
    return (
        Game.objects.annotate(member=member, mark=mark)
        .filter(campaign__in=live_memberships(user).values("campaign"))
        .filter(is_new | Q(mark__position__lt=F("post_count"), mark__stepped_out=False))
        .order_by("-last_post_at")
        .values_list("pk", "post_count", "nudge_position", "mark__position", *_NAMES)
    )


def _unread_stories(user: User) -> Iterator[Need]:
    for pk, post_count, nudge_position, position, title, campaign in _unread_games(user):
        read = position or 0
        sentence = f"{post_count - read} unread post{pluralize(post_count - read)}"
        if nudge_position == post_count:
            sentence = "The story has gone quiet. What happens next?"
        elif position is None:
            sentence = "A story that you have not opened"
        yield Need(
            campaign,
            title,
            sentence,
            Game(pk=pk).get_absolute_url(),
            # One mail until they next read, and one more if the game then goes quiet.
            keys=[f"story:{pk}:{read}:{nudge_position}"],
            extent=post_count,
            passages_after=partial(_passages, pk, read, post_count),
        )


def _passages(game_id: int, read: int, last: int, after: int) -> list[Passage]:
    posts = Post.objects.filter(game=game_id, position__range=(max(read, after) + 1, last))
    told = posts.filter(action__vetoed=False, action__denied_gist="").select_related("author")
    return [
        Passage(
            post.created_at,
            name_of(post.author),
            Truncator(prose.plain(post.text)).chars(2000),
        )
        for post in told.order_by("position")[:PASSAGES_IN_MAIL]
    ]

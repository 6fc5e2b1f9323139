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
from campaigns.paths import path_to
from campaigns.queries import live_campaign_ids
from campaigns.registry import Need, Passage
from matrix.access import gms_other_than
from matrix.models import Game, Offer, Post, VetoRequest
from matrix.rules.reading import Reading

PASSAGES_IN_MAIL = 10
_NAMES = ("title", "campaign__name", "campaign")
_CALLS = {
    Post.Kind.PROMPT: "The host asks you: what happens next?",
    Post.Kind.HANDOVER: "You are now the host",
}


def needs(user: User) -> Iterator[Need]:
    yield from _veto_requests(user)
    yield from _offers(user)
    yield from _calls(user)
    yield from _unread_stories(user)


@compiled
def _open_requests(user: User) -> QuerySet[Any, Any]:
    hosted = Game.objects.filter(campaign__in=live_campaign_ids(user)).filter(
        Q(host=user) | Q(campaign__in=live_campaign_ids(user, Role.GM))
    )
    requests = VetoRequest.objects.filter(answered=False, game__in=hosted).order_by("pk")
    other_gms = gms_other_than(user).filter(campaign=OuterRef("game__campaign"))
    requests = requests.exclude(Exists(other_gms), action__post__author=user)
    return requests.values_list("pk", "game", *(f"game__{name}" for name in _NAMES))


def _veto_requests(user: User) -> Iterator[Need]:
    keys = defaultdict(list)
    for pk, *game in _open_requests(user):
        keys[tuple(game)].append(f"veto:{pk}")
    for (game_id, title, campaign, campaign_id), own in keys.items():
        url = Game(pk=game_id).get_absolute_url()
        sentence = f"{len(own)} request{pluralize(len(own))} for a veto"
        yield Need(campaign, title, sentence, url, own, shown_on=[url], campaign_id=campaign_id)


@compiled
def _open_offers(user: User) -> QuerySet[Any, Any]:
    run = live_campaign_ids(user, Role.GM)
    offers = Offer.objects.filter(game__campaign__in=run).order_by("pk")
    return offers.values_list("pk", "game", *(f"game__{name}" for name in _NAMES))


def _offers(user: User) -> Iterator[Need]:
    for pk, game_id, title, campaign, campaign_id in _open_offers(user):
        url, sentence = path_to("accept_offer", game_id), "Its host offers it to the world"
        yield Need(campaign, title, sentence, url, [f"offer:{pk}"], [url], campaign_id=campaign_id)


@compiled
def _unanswered_calls(user: User) -> QuerySet[Any, Any]:
    """Prompts that name someone, and the hand-overs that made them host."""
    playing = live_campaign_ids(user, *PLAYING_ROLES)
    later = Post.objects.filter(game=OuterRef("game"), position__gt=OuterRef("position"))
    return (
        Post.objects.filter(addressee=user, game__campaign__in=playing)
        .filter(
            Q(kind=Post.Kind.PROMPT, game__status=Game.Status.OPEN)
            | Q(kind=Post.Kind.HANDOVER, game__host=user)
        )
        .exclude(Exists(later.filter(author=user)))
        .annotate(mark=FilteredRelation("game__bookmarks", condition=Q(game__bookmarks__user=user)))
        .order_by("pk")
        .values_list(
            *("game", "kind", "position", "mark__position", "mark__beyond", "mark__stepped_out"),
            *(f"game__{name}" for name in _NAMES),
        )
    )


def _calls(user: User) -> Iterator[Need]:
    """A prompt waits until its addressee posts anything, or reads it and steps out.

    A hand-over waits only until it is read.
    """
    newest = {(game_id, kind): rest for game_id, kind, *rest in _unanswered_calls(user)}
    for (game_id, kind), call in newest.items():
        position, *read, has_stepped_out, title, campaign, campaign_id = call
        keys = [] if position in Reading.stored(*read) else [f"{kind}:{game_id}:{position}"]
        if keys or (kind == Post.Kind.PROMPT and not has_stepped_out):
            url = Post(game_id=game_id, position=position).get_absolute_url()
            topic = Game.TOPIC, game_id
            yield Need(
                campaign, title, _CALLS[kind], url, keys, campaign_id=campaign_id, topic=topic
            )


@compiled
def _unread_games(user: User) -> QuerySet[Any, Any]:
    """Games that someone has opened, and open ones that have moved since they joined."""
    is_new = Q(
        mark__position=None,
        status=Game.Status.OPEN,
        last_post_at__gte=F("member__joined_at"),
        member__role__in=PLAYING_ROLES,
    )
    is_behind = Q(mark__position__lt=F("post_count"))
    member = FilteredRelation(
        "campaign__memberships", condition=Q(campaign__memberships__user=user)
    )
    mark = FilteredRelation("bookmarks", condition=Q(bookmarks__user=user))
    return (
        Game.objects.annotate(member=member, mark=mark)
        .filter(campaign__in=live_campaign_ids(user))
        .filter(is_new | (is_behind & (Q(mark__stepped_out=False) | Q(host=user))))
        .order_by("-last_post_at")
        .values_list(
            "pk", "post_count", "nudge_position", "mark__position", "mark__beyond", *_NAMES
        )
    )


def _unread_stories(user: User) -> Iterator[Need]:
    for pk, post_count, nudged, position, beyond, *names in _unread_games(user):
        title, campaign, campaign_id = names
        reading = Reading.stored(position, beyond)
        unread, count = reading.unread(1, post_count), post_count - reading.count
        sentence = f"{count} unread post{pluralize(count)}"
        if nudged == post_count and nudged not in reading:
            sentence = "The story has gone quiet. What happens next?"
        elif position is None:
            sentence = "A story that you have not opened"
        # One mail until they next read, and one more if the game then goes quiet. Posts that
        # they skipped neither hold back the mail for newer ones, nor bring another themselves.
        starts = {unread[0][0], *(first for first, last in unread if last == post_count)}
        yield Need(
            campaign,
            title,
            sentence,
            Game(pk=pk).get_absolute_url(),
            keys=[f"story:{pk}:{start - 1}:{nudged}" for start in sorted(starts)],
            extent=unread[-1][1],
            passages_after=partial(_passages, pk, reading, post_count),
            campaign_id=campaign_id,
            topic=(Game.TOPIC, pk),
        )


def _passages(game_id: int, reading: Reading, last: int, after: int) -> list[Passage]:
    unread = [Q(position__range=stretch) for stretch in reading.unread(after + 1, last)]
    if not unread:
        return []
    posts = Post.objects.filter(Q(*unread, _connector=Q.OR), game=game_id)
    told = posts.filter(action__vetoed=False, action__denied_gist="").select_related("author")
    return [
        Passage(
            post.created_at,
            name_of(post.author),
            Truncator(prose.plain(post.text)).chars(2000),
        )
        for post in told.order_by("position")[:PASSAGES_IN_MAIL]
    ]

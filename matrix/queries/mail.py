"""A story's mail: what is new to one reader, and where things stand."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q
from django.utils import dateformat, timezone

from campaigns import prose
from campaigns.access import Viewer
from campaigns.models import User, name_of
from campaigns.notices.by_mail import (
    Block,
    Group,
    Section,
    Wanted,
    block,
    block_of_html,
    joined,
    left_on_the_site,
)
from campaigns.queries import live_campaign_ids
from campaigns.replies.html_text import text_of_html
from matrix.access import Reader
from matrix.models import Action, Bookmark, Game, Post
from matrix.queries import thread
from matrix.queries.book import CREDIT, rules_as_html
from matrix.rules import play
from matrix.rules.reading import Reading
from matrix.rules.world import Element, shown_labels

MOST_POSTS = 50
_EVENTS = {
    Post.Kind.PROMPT: "{author} asks {addressee}: what happens next?",
    Post.Kind.NUDGE: "The story has gone quiet. What happens next?",
    Post.Kind.PROBLEM: "{author} poses a new problem",
    Post.Kind.SOLUTION: "{author} marks a problem solved",
    Post.Kind.WAIVER: "{author} waives one wait: {addressee} may add again",
    Post.Kind.HANDOVER: "{addressee} now hosts the game",
    Post.Kind.RULING: "{author} {text}",
    Post.Kind.CLOSING: "{author} closes the game",
    Post.Kind.REOPENING: "{author} reopens the game",
    Post.Kind.REMARK: "{author} remarks:",
}


class Mark(NamedTuple):
    """How far a story has been mailed to someone."""

    position: int
    version: int
    # Only the latest addition can be rolled against, so any later roll is on this number or above.
    first_unrolled: int
    vetoed: list[int]


def followed(user: User) -> Iterator[tuple[int, int, bool]]:
    left = Bookmark.objects.filter(user=user, stepped_out=True).values("game")
    games = Game.objects.filter(campaign__in=live_campaign_ids(user))
    games = games.exclude(status=Game.Status.DRAFT).exclude(pk__in=left).order_by("pk")
    for pk, version, status in games.values_list("pk", "version", "status"):
        yield pk, version, status == Game.Status.OPEN


def section(viewer: Viewer, game: Game, wanted: Wanted) -> Section:
    before = Mark(**wanted.mark) if wanted.mark else None
    read = (None if wanted.every_post else thread.reading_of(Reader(viewer, game))) or Reading()
    new, left_out = _new_posts(game, read, before, wanted)
    changed = [post for post in _changed_posts(game, before) if post not in new] if before else []
    latest = game.latest_addition
    # E2: a roll or a rewrite is aimed at the newest action, so every mail shows it.
    recap = [] if not latest or latest.post in [*new, *changed] else [latest.post]
    return Section(
        title=game.title,
        url=game.get_absolute_url(),
        credit=CREDIT,
        groups=[
            Group("The scenario", [] if before else _scenario(game)),
            Group("Rolled, corrected or vetoed", [_told(post) for post in changed]),
            Group("The latest action", [_told(post) for post in recap]),
            left_on_the_site(left_out, "post"),
            *_by_day(new),
            Group("Who is where", _whereabouts(game)),
        ],
        has_news=(not before and 1 not in read)
        or any(not viewer.is_user(post.author_id) for post in new)
        or any(not viewer.is_user(_changer_of(post.action)) for post in changed),
        how_to_answer=_how_to_answer(viewer, game),
        shown={
            "position": game.post_count,
            "version": game.version,
            "action": game.latest_addition_id,
        },
        mark=Mark(
            game.post_count,
            game.version,
            game.action_count + bool(latest and latest.dice),
            list(game.actions.filter(vetoed=True).values_list("number", flat=True)),
        )._asdict(),
        appendix=[] if before else [Group("The rules", [_rules()])],
    )


def _new_posts(
    game: Game, read: Reading, before: Mark | None, wanted: Wanted
) -> tuple[list[Post], int]:
    """The newest of them, and how many more there are. The scenario stands for two."""
    unread = read.unread((before.position if before else 2) + 1, game.post_count)
    chosen = Q(*(Q(position__range=one) for one in unread), pk__in=wanted.made_ids, _connector=Q.OR)
    found = thread.posts(game).filter(chosen)
    posts = list(found.reverse()[:MOST_POSTS])[::-1]
    return posts, max(0, sum(last - first + 1 for first, last in unread) - MOST_POSTS)


def _changed_posts(game: Game, before: Mark) -> list[Post]:
    since = Q(action__written_in__gt=before.version)
    since |= Q(action__number__gte=before.first_unrolled, action__roll__isnull=False)
    since |= Q(action__vetoed=True) & ~Q(action__number__in=before.vetoed)
    mailed = thread.posts(game).filter(position__lte=before.position, version__gt=before.version)
    return list(mailed.filter(since).reverse()[:MOST_POSTS])[::-1]


def _changer_of(action: Action) -> int | None:
    if action.vetoed:
        return action.vetoed_by_id
    return action.roll.roller_id if action.dice else action.post.author_id


def _scenario(game: Game) -> list[Block]:
    world, story = game.opening_world, game.backstory
    return [
        block_of_html(prose.render_document(story, 2)),
        block("The problem", game.problem),
        *[block("Cast", notes=map(_described, world.characters))] * bool(world.characters),
        *[block("Locations", notes=map(_described, world.locations))] * bool(world.locations),
        block("What happens next?"),
    ]


def _rules() -> Block:
    html = rules_as_html().replace("<mark>Ruling</mark>", "<em>(Ruling)</em>")
    # On the site, each rule's number links to itself. In a mail that leads nowhere.
    html = re.sub(r'<a class="rule"[^>]*>(.*?)</a>', r"\1", html)
    return Block("", text_of_html(html).replace("*", "").strip(), html)


def _described(element: Element) -> str:
    return ": ".join(map(prose.isolated, filter(None, [element.name, element.description])))


def _by_day(posts: Iterable[Post]) -> Iterator[Group]:
    for day, own in groupby(posts, lambda post: timezone.localdate(post.created_at)):
        yield Group(dateformat.format(day, "l j F"), [_told(post) for post in own])


def _told(post: Post) -> Block:
    at, author = f"{timezone.localtime(post.created_at):%H:%M}", _name(post.author)
    if post.kind == Post.Kind.ACTION:
        action = post.action
        return block(f"{at}, {author}:", "" if action.vetoed else post.text, _notes_on(action))
    if post.removed:
        return block(f"{at}, a remark was removed")
    addressee = _name(post.addressee) if post.addressee else "everyone"
    words = _EVENTS[Post.Kind(post.kind)].format(author=author, addressee=addressee, text=post.text)
    said = [post.problem and post.problem.text, post.kind != Post.Kind.RULING and post.text]
    return block(f"{at}, {words}", joined(*said, by="\n\n"))


def _notes_on(action: Action) -> Iterator[str]:
    if action.vetoed:
        yield f"{action} was vetoed by {_name(action.vetoed_by)}: {action.veto_reason}"
        return
    facts = [
        str(action),
        action.replaces and f"Rewrites {action.replaces}",
        shown_labels(action.effects)[0],
        action.earlier_texts and "Corrected",
        action.status == play.Status.REWRITTEN and "Since rewritten",
        action.post.by_mail and "By mail",
    ]
    yield joined(*facts)
    yield from (f"New {new.kind}: {_described(new)}" for new in action.effects.introduces)
    yield from (prose.move_label(*move) for move in action.effects.moves)
    if action.dice:
        yield f"{_name(action.roll.roller)} rolled against it. {result_of(action)}"


def result_of(action: Action) -> str:
    roll = action.roll
    is_denied = roll.verdict == play.Status.DENIED
    fate = "It never happens." if is_denied else "It can never be rewritten."
    return f"{roll} make {roll.total}, so {action} is {roll.verdict}. {fate}"


def _name(user: User | None) -> str:
    return prose.isolated(name_of(user))


def _whereabouts(game: Game) -> list[Block]:
    lines = [
        f"{prose.isolated(place.name) if place else 'Somewhere'}: "
        + (", ".join(prose.isolated(one.name) for one in crowd) or "nobody")
        for place, crowd in game.world.whereabouts
    ]
    return [block("", notes=lines)] * bool(lines)


def _how_to_answer(viewer: Viewer, game: Game) -> list[str]:
    assert viewer.user
    remark = "Begin with “Remark:” to talk out of character."
    if not game.is_open:
        return [f"The game is closed. {remark}"]
    world, latest = game.world, game.latest_addition
    who = next((one.name for one in world.characters), "Name")
    where = next((one.name for one in reversed(world.locations)), "Place")
    can_roll = latest and not play.bar_to_rolling(game.table, latest.as_version(), viewer.user.pk)
    against = f"Reply just “Roll” to roll against {latest}, or “Rewrite:” and your own version. "
    return [
        "You added last, so wait until someone else has."
        if viewer.is_user(game.table.waiting_id)
        else f"Reply with what happens next. To set its focus, begin with “About {who}:”.",
        against * bool(can_roll) + remark,
        f"End with lines such as “New character: Name: description” or “Move: {who} to {where}”.",
    ]

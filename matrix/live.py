"""A game's live pages: each post is rendered once, and an update holds those that have changed."""

from collections.abc import Container, Iterable, Sequence
from copy import copy

from django.template.loader import render_to_string

from campaigns.access import Viewer, Visitor
from campaigns.live.cache import edition_of, remember, shared_rows, size_of_row
from campaigns.live.frames import mark_of
from campaigns.live.parts import InParts, render_in_parts
from campaigns.live.reusing import fill, render_for_anyone, render_once
from campaigns.live.topics import Mark
from campaigns.models import Campaign
from campaigns.registry import TopicKind, Update
from campaigns.snapshot import snapshot
from matrix.access import Reader, game_by_id, started_game_for
from matrix.models import Game, Post
from matrix.queries import games, story, thread
from matrix.queries.thread import MOST_CHANGED_POSTS as MOST_CHANGED_POSTS


def panel_of(game: Game) -> InParts:
    """The parts that stand around a thread."""
    key = "panel", game.pk, game.version, edition_of(game.campaign)
    return remember(
        key, lambda: render_in_parts("matrix/pushed.html", games.panel(game)), InParts.size
    )


def posts_in(window: thread.Window) -> list[Post]:
    game = window.game
    return remember(
        ("posts", game.pk, game.version, edition_of(game.campaign), window.first),
        lambda: shared_rows(thread.posts_between, game.pk, window.first, window.last),
        lambda posts: sum(map(size_of_row, posts)),
    )


def thread_items(
    reader: Reader, posts: Sequence[Post], opens_at: int | None, unread_from: Container[int]
) -> str:
    items = (
        _item(reader.game, post, post.position == opens_at, post.position in unread_from)
        for post in posts
    )
    return fill("".join(items), _own_slots(reader, posts))


def _item(game: Game, post: Post, opens_here: bool = False, starts_unread: bool = False) -> str:
    is_scenario = post.kind == Post.Kind.SCENARIO
    return render_once(
        "matrix/posts/entry.html",
        post=post,
        opens_here=opens_here,
        starts_unread=starts_unread,
        backstory=is_scenario and game.backstory,
        world=is_scenario and game.opening_world,
    )


def _own_slots(reader: Reader, posts: Iterable[Post]) -> dict[str, str]:
    viewer, game = reader.viewer, reader.game
    if viewer.user is None:
        return {}
    standing = viewer.role, viewer.campaign.archived, viewer.is_user(game.host_id), game.status
    latest = game.latest_addition and game.latest_addition.post_id

    def slot_in(post: Post) -> str:
        # Only the latest addition can be rolled against, or corrected while its time lasts.
        offers = post.pk == latest and _entry_of(reader, post).offers
        key = "own post", vars(post)["digest"], standing, viewer.is_user(post.author_id), offers
        return remember(key, lambda: _own_slot(reader, post))

    return {f"post-{post.position}-own": slot_in(post) for post in posts}


def _entry_of(reader: Reader, shared: Post) -> thread.Entry:
    post = copy(shared)
    if post.kind == Post.Kind.ACTION:
        post.action = copy(shared.action)
    return thread.entry_of(reader, post)


def _own_slot(reader: Reader, post: Post) -> str:
    entry = _entry_of(reader, post)
    context = {"entry": entry, "post": entry.post, "action": entry.action}
    return render_for_anyone("matrix/posts/own.html", context).strip()


def changes_for(reader: Reader, since: int) -> Update:
    """Call it in the `snapshot` that found the reader."""
    game = reader.game
    if since > game.version:
        return Update(game.version, None)
    posts = shared_rows(thread.posts_changed, game.pk, since)
    if len(posts) > MOST_CHANGED_POSTS:
        return Update(game.version, None)
    if since == game.version:
        return Update(game.version, "")
    posts.sort(key=lambda post: post.position)
    versions = [post.action for post in posts if post.kind == Post.Kind.ACTION]
    parts = {f"post-{post.position}": _item(game, post) for post in posts}
    for number, action in story.scenes_of(sorted({one.scene for one in versions}), versions):
        post = action and next(one for one in posts if one.pk == action.post_id)
        parts[f"scene-{number}"] = render_once("matrix/parts/scene.html", number=number, post=post)
    parts |= panel_of(game).parts
    html = "".join(parts.values())
    if reader.viewer.user:
        own = render_to_string("matrix/changes.html", {"game": game, **games.desk(reader)})
        return Update(game.version, fill(html, _own_slots(reader, posts)) + own)
    return Update(game.version, html, parts)


def marks_of(game: Game, viewers: Sequence[Viewer]) -> list[Mark]:
    """Any move may change a member's own slots, but for a remark of someone else's."""
    changes = thread.newest_changes(game.pk)
    others = {version for version, kind, _ in changes if kind != Post.Kind.REMARK}
    remarks = {version: author for version, _, author in changes if version not in others}

    def mark(viewer: Viewer) -> Mark:
        if viewer.role is None:
            # They can do nothing here, but may still read what they once wrote, if it is vetoed.
            own = next((version for version, _, author in changes if viewer.is_user(author)), 0)
            return Mark(mark_of(viewer, (game.status, own)))
        version, can_remove_any = game.version, Reader(viewer, game).has_host_powers
        while version in remarks and not (can_remove_any or viewer.is_user(remarks[version])):
            version -= 1
        return Mark(mark_of(viewer, version))

    return list(map(mark, viewers))


@snapshot()
def _public_changes(game_id: int, since: int) -> Update:
    game = game_by_id.get_or_404(game_id)
    return changes_for(Reader(Viewer(game.campaign), game), since)


def _campaign_for(visitor: Visitor, game_id: int) -> Campaign:
    return started_game_for(visitor, game_id).game.campaign


GAMES = TopicKind(
    Game.TOPIC,
    _campaign_for,
    Game.versions,
    _public_changes,
    marks=lambda game_id, viewers: marks_of(game_by_id.get_or_404(game_id), viewers),
)

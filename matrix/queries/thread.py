"""Posts, as one reader is to see them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from campaigns.compiled import Compiled
from campaigns.models import unshown
from campaigns.moves.offers import Offers
from matrix.access import Reader
from matrix.models import Action, Bookmark, Game, Post
from matrix.rules import play
from matrix.rules.reading import Reading

POSTS_A_PAGE = 50
# How many posts come before the one that a page opens at.
LEAD_IN = 3
# Past this, loading the page afresh is the cheaper way to catch up.
MOST_CHANGED_POSTS = 100


@dataclass(frozen=True)
class Entry:
    """A post, with what this reader may do to it."""

    post: Post
    action: Action | None = None
    can_rewrite: bool = False
    can_roll: bool = False
    correct_until: datetime | None = None
    can_veto: bool = False
    can_ask_veto: bool = False
    can_remove: bool = False
    shows_vetoed_text: bool = False

    @property
    def offers(self) -> tuple[object, ...]:
        return tuple(held for name, held in vars(self).items() if name not in ("post", "action"))


@dataclass(frozen=True)
class Window:
    """A stretch of a thread, from position `first` to `last`."""

    game: Game
    first: int
    last: int

    @classmethod
    def starting_at(cls, game: Game, position: int) -> "Window":
        first = max(1, min(position, game.post_count - POSTS_A_PAGE + 1))
        return cls(game, first, min(first + POSTS_A_PAGE - 1, game.post_count))

    @property
    def earlier(self) -> int:
        return self.first - 1

    @property
    def later(self) -> int:
        return self.game.post_count - self.last

    @property
    def seen(self) -> int:
        """The newest version whose every addition this window reaches."""
        latest = self.game.latest_addition
        return (
            latest.added_in - 1
            if latest and latest.post.position > self.last
            else self.game.version
        )


def posts(game: Game) -> QuerySet[Post]:
    """No further than the game's row knows of, so that a page and its version agree."""
    return _in_full(game.posts.filter(position__lte=game.post_count)).order_by("position")


def _in_full(found: QuerySet[Post]) -> QuerySet[Post]:
    people = "author", "addressee", "action__roll__roller", "action__vetoed_by"
    return found.select_related(*people, "problem", "action__replaces__post").defer(
        "folded", "action__replaces__post__folded", *unshown(*people)
    )


@Compiled
def posts_between(game_id: int, first: int, last: int) -> QuerySet[Post]:
    stretch = Post.objects.filter(game=game_id, position__range=(first, last))
    return _in_full(stretch).order_by("position")


@Compiled
def posts_changed(game_id: int, since: int) -> QuerySet[Post]:
    """In no order, or SQLite would walk the whole thread to save a sort. One more is too many."""
    changed = Post.objects.filter(game=game_id, version__gt=since)
    return _in_full(changed)[: MOST_CHANGED_POSTS + 1]


@Compiled
def newest_changes(game_id: int) -> QuerySet[Any, tuple[int, str, int | None]]:
    newest = Post.objects.filter(game=game_id).order_by("-version")
    return newest.values_list("version", "kind", "author")[:MOST_CHANGED_POSTS]


@Compiled
def bookmark_in(game_id: int, user_id: int) -> QuerySet[Bookmark]:
    return Bookmark.objects.filter(game=game_id, user=user_id)


def reading_of(reader: Reader) -> Reading | None:
    """None for someone who has never opened the thread."""
    user = reader.viewer.user
    mark = bookmark_in.first(reader.game.pk, user.pk) if user else None
    return mark.reading if mark else None


def entry_of(reader: Reader, post: Post) -> Entry:
    post.game = reader.game
    if post.kind != Post.Kind.ACTION:
        return Entry(post, can_remove=Offers(reader.viewer, post)["remove_remark"])
    action = post.action
    action.game = reader.game
    offers = Offers(reader.viewer, action)
    return Entry(
        post,
        action,
        can_rewrite=offers["rewrite"],
        can_roll=offers["roll"],
        correct_until=post.created_at + play.CORRECTION_TIME if offers["correct"] else None,
        can_veto=offers["veto"],
        can_ask_veto=offers["ask_for_veto"],
        shows_vetoed_text=action.vetoed and reader.may_read(action),
    )


# The rest is for scripts that were written against 0.1.0. The site no longer calls it.


def entries_in(reader: Reader, window: Window) -> list[Entry]:
    return entries(reader, posts(reader.game).filter(position__range=(window.first, window.last)))


def entries_changed(reader: Reader, since: int, most: int) -> list[Entry] | None:
    """None if more than `most` posts have changed."""
    # Found apart from their order, or SQLite would walk the whole thread to save a sort.
    changed = list(
        reader.game.posts.filter(version__gt=since).values_list("pk", flat=True)[: most + 1]
    )
    if len(changed) > most:
        return None
    found = posts(reader.game).filter(pk__in=changed).order_by()
    return sorted(entries(reader, found), key=lambda entry: entry.post.position)


def entries(reader: Reader, found: QuerySet[Post]) -> list[Entry]:
    return [entry_of(reader, post) for post in found]


def bookmark(reader: Reader) -> int | None:
    """The position up to which every post has been read."""
    reading = reading_of(reader)
    return reading.position if reading else None

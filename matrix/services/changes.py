"""What every move has in common: the lock, the new version, and the push."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.compiled import Compiled, CompiledUpdate
from campaigns.live.hub import publish_on_commit
from campaigns.models import User
from campaigns.refusal import conflict, enforce
from campaigns.services import appearances
from campaigns.services.locking import Made, locked, once
from matrix.access import Reader, game_by_id
from matrix.models import Action, Game, Player, Post
from matrix.queries import story
from matrix.queries.annal import STORY
from matrix.rules import play
from matrix.services.bookmarks import moving_bookmark

# The scenario, and the "What happens next?" that is posted with it.
_OPENING = (1, 2)


@CompiledUpdate
def _stamp(game_id: int, scene: int, version: int) -> tuple[QuerySet[Post], dict[str, int]]:
    versions = Action.objects.filter(game=game_id, scene=scene).values("post")
    return Post.objects.filter(pk__in=versions), {"version": version}


@Compiled
def _seat_of(game_id: int, user_id: int) -> QuerySet[Any, tuple[int]]:
    return Player.objects.filter(game=game_id, user=user_id).values_list("pk")


class Change:
    """One move on a game that was read under its campaign's lock."""

    def __init__(self, viewer: Viewer, game: Game) -> None:
        self.reader = Reader(viewer, game)
        self.game = game
        self._base_version = game.version

    def bump(self) -> int:
        """Marks the game as changed. However often it is called, one move is one version."""
        self.game.version = self._base_version + 1
        return self.game.version

    def finish(self) -> None:
        if self.game.version != self._base_version:
            self._set_nudge()
            self.game.save()
            publish_on_commit(self.game)

    def _set_nudge(self) -> None:
        game = self.game
        is_wanted = game.quiet_days and game.is_open and not game.is_nudged
        quiet = timedelta(days=game.quiet_days or 0)
        since = max(game.last_post_at, game.resumed_at or game.last_post_at)
        game.nudge_at = since + quiet if is_wanted else None

    def require_player(self) -> None:
        self.reader.viewer.require_player()
        if self.game.is_draft:
            raise conflict("This game is still a draft. Start it first.", code="draft")

    def require_host(self, *, while_open: bool = True) -> None:
        self.reader.require_host()
        self.require_player()
        if while_open:
            enforce(play.bar_to_play(self.game.table))

    def action(self, action: Action) -> Action:
        """The action as it is now."""
        return story.actions(self.game).get(pk=action.pk)

    def post(self, kind: Post.Kind, author: User | None, **fields: Any) -> Post:
        game = self.game
        game.post_count += 1
        post = game.posts.create(
            position=game.post_count,
            kind=kind,
            author=author,
            by_host=author is not None and author.pk == game.host_id,
            version=self.bump(),
            **fields,
        )
        game.last_post_at = post.created_at
        if author:
            with moving_bookmark(game, author) as mark:
                # An action answers the opening, even from a script that never opens the thread.
                opening = [_OPENING] if kind == Post.Kind.ACTION and not mark.reading.count else []
                mark.reading = mark.reading.plus([*opening, (post.position, post.position)])
                mark.stepped_out = False
        return post

    def seat(self, user: User) -> None:
        if not _seat_of(self.game.pk, user.pk):
            Player.objects.create(game=self.game, user=user)

    def make_host(self, user: User) -> None:
        """A host cannot step out, so one who had done is back in."""
        self.game.host = user
        if not self.game.is_draft:
            self.seat(user)
            self.game.bookmarks.filter(user=user).update(stepped_out=False)

    def stamp_scene(self, scene: int) -> None:
        """A whole scene at a time, because each version's mark and diff depend on the others."""
        _stamp(self.game.pk, scene, self.bump())

    def settle_scene(self, scene: int) -> None:
        """After a denial or a veto: finds the version that is now current, and the new world."""
        versions = list(story.versions_of(self.game, scene))
        number = play.current_version(action.as_version() for action in versions)
        if number != next((action.number for action in versions if action.current), None):
            # In two steps, so that the scene never has two current versions.
            self.game.actions.filter(scene=scene).update(current=False)
            if number:
                self.game.actions.filter(number=number).update(current=True)
            self.game.world = story.replayed_world(self.game)
            self.tell_the_world(self.game.actions.filter(scene=scene))
        self.stamp_scene(scene)

    def tell_the_world(self, actions: QuerySet[Action]) -> None:
        """W4, W5: after these have changed, or ceased to be current."""
        appearances.renote(self.game.campaign_id, STORY, actions.values_list("pk", flat=True))


@contextmanager
def changing(game: Game, actor: User) -> Iterator[Change]:
    with locked(game.campaign_id, actor) as viewer:
        change = Change(viewer, game_by_id.get_or_404(game.pk))
        yield change
        change.finish()


def make_once(
    model: type[Made],
    make: Callable[[Change], Made],
    game: Game,
    actor: User,
    key: str,
    *sent: object,
) -> Made:
    """A move that creates something, and that a resend with the same key does not repeat."""
    with changing(game, actor) as change:
        return once(model, lambda: make(change), actor=actor, key=key, sent=(game.pk, *sent))

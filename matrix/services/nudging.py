"""Once a game has been quiet for its host's number of days, the site asks what happens next."""

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access import Viewer
from campaigns.models import Campaign, User
from campaigns.refusal import Refusal
from campaigns.services.announcing import announce
from campaigns.services.reminding import remind
from campaigns.services.timed import each_under_lock
from matrix.access import games_in_play
from matrix.models import Game, Post
from matrix.queries.games import owing_players
from matrix.services.changes import Change, changing

MOST_QUIET_DAYS = 90


def set_quiet_days(game: Game, *, actor: User, days: int | None) -> None:
    with changing(game, actor) as change:
        change.reader.require_host()
        if days is not None and not 1 <= days <= MOST_QUIET_DAYS:
            raise Refusal(
                f"The days of quiet must be from 1 to {MOST_QUIET_DAYS}, or left empty.",
                code="out-of-range",
            )
        if days != change.game.quiet_days:
            change.game.quiet_days = days
            change.bump()


def remind_players(game: Game, *, actor: User) -> str:
    with changing(game, actor) as change:
        change.require_host()
        return remind(change.game, owing_players(change.game), actor)


def nudge_quiet_games() -> None:
    due = games_in_play().filter(nudge_at__lte=timezone.now(), campaign__archived=False)
    each_under_lock(due, _nudge)


def put_off_nudges(campaigns: QuerySet[Campaign]) -> None:
    """A game whose nudge fell due while nobody could post gets its days of quiet afresh."""
    overdue = games_in_play().filter(nudge_at__lte=timezone.now(), campaign__in=campaigns)
    each_under_lock(overdue, _resume)


def _resume(game: Game) -> None:
    change = Change(Viewer(game.campaign), game)
    game.resumed_at = timezone.now()
    change.bump()
    change.finish()


def _nudge(game: Game) -> None:
    change = Change(Viewer(game.campaign), game)
    post = change.post(Post.Kind.NUDGE, None)
    game.nudge_position = post.position
    change.finish()
    announce(game.campaign_id, "nudge", post.pk)

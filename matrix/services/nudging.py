"""Once a game has been quiet for its host's number of days, the site asks what happens next."""

from django.utils import timezone

from campaigns.access import Viewer
from campaigns.models import User
from campaigns.refusal import Refusal
from campaigns.services.announcing import announce
from campaigns.services.timed import each_under_lock
from matrix.access import games_in_play
from matrix.models import Game, Post
from matrix.services.changes import Change, changing

MOST_QUIET_DAYS = 90


def set_quiet_days(game: Game, *, actor: User, days: int | None) -> None:
    with changing(game, actor) as change:
        change.reader.require_host()
        if days is not None and not 1 <= days <= MOST_QUIET_DAYS:
            raise Refusal(f"The days of quiet must be from 1 to {MOST_QUIET_DAYS}, or left empty.")
        if days != change.game.quiet_days:
            change.game.quiet_days = days
            change.bump()


def nudge_quiet_games() -> None:
    due = games_in_play().filter(nudge_at__lte=timezone.now(), campaign__archived=False)
    each_under_lock(due, _nudge)


def _nudge(game: Game) -> None:
    change = Change(Viewer(game.campaign), game)
    post = change.post(Post.Kind.NUDGE, None)
    game.nudge_position = post.position
    change.finish()
    announce(game.campaign_id, "nudge", post.pk)

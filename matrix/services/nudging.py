"""Once a game has been quiet for its host's number of days, the site asks what happens next."""

from django.utils import timezone

from campaigns.models import User
from campaigns.refusal import Refusal
from campaigns.services.announcing import announce
from campaigns.services.locking import locked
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
    """Each due time is read again under the lock, so any number of processes may try."""
    due = Game.objects.filter(nudge_at__lte=timezone.now(), campaign__archived=False)
    for pk, campaign_id in list(due.values_list("pk", "campaign")):
        with locked(campaign_id, None) as viewer:
            for game in games_in_play().filter(pk__in=due.filter(pk=pk)):
                change = Change(viewer, game)
                post = change.post(Post.Kind.NUDGE, None)
                game.nudge_position = post.position
                change.finish()
                announce(campaign_id, "nudge", post.pk)

"""Coming and going, and how far each has read."""

from django.db.models import Q

from campaigns.access import Viewer
from campaigns.models import User
from campaigns.queries import gms
from campaigns.refusal import conflict
from matrix.access import games_in_play
from matrix.models import Game, Post
from matrix.services.bookmarks import mark_shown
from matrix.services.changes import Change, changing


def step_out(game: Game, *, actor: User) -> None:
    with changing(game, actor) as change:
        change.require_player()
        if change.reader.is_host:
            raise conflict(
                "The host cannot step out. Hand the game to another player first.",
                code="host-must-stay",
            )
        game.bookmarks.update_or_create(
            user=actor,
            defaults={"stepped_out": True},
            create_defaults={"stepped_out": True, "position": 0},
        )
        game.players.filter(user=actor).delete()
        change.bump()


def mark_read(game: Game, *, actor: User, position: int) -> None:
    """Every post up to that one."""
    mark_shown(game, actor=actor, shown=[(1, position)])


def follow_role_change(member: Viewer) -> None:
    """Someone who can no longer play gives up their seats, and their games go to a GM."""
    if member.has_playing_role:
        return
    seated = Game.objects.filter(players__user=member.user)
    theirs = games_in_play().filter(
        Q(host=member.user) | Q(pk__in=seated), campaign=member.campaign
    )
    gm = gms(member.campaign).earliest("pk").user
    for game in theirs:
        change = Change(member, game)
        change.bump()
        game.players.filter(user=member.user).delete()
        if member.is_user(game.host_id):
            change.make_host(gm)
            if not game.is_draft:
                change.post(Post.Kind.HANDOVER, None, addressee=gm)
        change.finish()

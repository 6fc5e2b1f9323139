"""Whoever can see a campaign can read its games. A draft is for its host and the GMs."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer, Visitor, viewer_of
from campaigns.compiled import Compiled
from campaigns.models import Membership, Role, User
from campaigns.refusal import forbidden
from matrix.models import Action, Game, Post, Problem


@dataclass(frozen=True)
class Reader:
    """Someone's standing in one game."""

    viewer: Viewer
    game: Game

    @property
    def is_host(self) -> bool:
        return self.viewer.can_play and self.viewer.is_user(self.game.host_id)

    @property
    def has_host_powers(self) -> bool:
        """M22."""
        return self.is_host or self.viewer.is_gm

    @property
    def standing(self) -> str:
        """When this changes, so may the reader's own part of every post."""
        here = f" {self.is_host} {self.game.status}" if self.viewer.user else ""
        return self.viewer.standing + here

    @property
    def sees_all(self) -> bool:
        """Drafts and vetoed text, in an archived campaign too."""
        is_host = self.viewer.has_playing_role and self.viewer.is_user(self.game.host_id)
        return is_host or self.viewer.has_gm_role

    def may_read(self, action: Action) -> bool:
        """M18."""
        return not action.vetoed or self.sees_all or self.viewer.is_user(action.post.author_id)

    def require_host(self) -> None:
        self.viewer.require_unarchived()
        if not self.has_host_powers:
            raise forbidden("Only the host, or a GM, can do that.", code="not-the-host")

    def may_let_stand(self, action: Action) -> bool:
        """M19: an objection to one's own post is for another GM to dismiss, where there is one."""
        user = self.viewer.user
        if user is None or not self.has_host_powers:
            return False
        is_author = user.pk == action.post.author_id
        return not (is_author and self.game.gm_ids - {user.pk})

    def require_judge_of(self, action: Action) -> None:
        self.require_host()
        if not self.may_let_stand(action):
            raise forbidden(
                f"You wrote {action}, so only a GM who did not can let it stand.", code="own-action"
            )


def gms_other_than(user: User) -> QuerySet[Membership]:
    """Those who can sign in, and so answer a request."""
    return Membership.objects.filter(role=Role.GM, user__is_active=True).exclude(user=user)


def games_in_play() -> QuerySet[Game]:
    """Games, with all that the rules need to know about them."""
    return Game.objects.select_related(
        "campaign", "host", "latest_addition__post__author", "latest_addition__roll"
    )


@Compiled
def game_by_id(pk: int) -> QuerySet[Game]:
    return games_in_play().filter(pk=pk)


def visible_games(viewer: Viewer) -> QuerySet[Game]:
    games = viewer.campaign.games.all()
    if viewer.has_gm_role:
        return games
    started = ~Q(status=Game.Status.DRAFT)
    return games.filter(started | Q(host=viewer.user) if viewer.has_playing_role else started)


def game_for(visitor: Visitor, pk: int) -> Reader:
    game = game_by_id.get_or_404(pk)
    reader = Reader(viewer_of(visitor, game.campaign), game)
    if game.is_draft and not reader.sees_all:
        raise Http404
    return reader


def started_game_for(visitor: Visitor, pk: int) -> Reader:
    reader = game_for(visitor, pk)
    if reader.game.is_draft:
        raise Http404
    return reader


def action_for(visitor: Visitor, pk: int) -> tuple[Reader, Action]:
    # The game is read first, so that the version that a form sends is no newer than its text.
    game_id = get_object_or_404(Action.objects.only("game"), pk=pk).game_id
    reader = game_for(visitor, game_id)
    return reader, Action.objects.select_related("post__author", "roll").get(pk=pk)


def post_for(visitor: Visitor, pk: int) -> tuple[Reader, Post]:
    post = get_object_or_404(Post.objects.select_related("author"), pk=pk)
    return game_for(visitor, post.game_id), post


def problem_for(visitor: Visitor, pk: int) -> tuple[Reader, Problem]:
    problem = get_object_or_404(Problem, pk=pk)
    return game_for(visitor, problem.game_id), problem

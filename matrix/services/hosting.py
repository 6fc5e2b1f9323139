"""How the host keeps a game moving."""

from campaigns import limits
from campaigns.access import PLAYING_ROLES, role_in
from campaigns.models import User
from campaigns.refusal import Refusal, conflict, enforce
from campaigns.services.announcing import announce
from campaigns.text import clean_text
from matrix.models import Game, Post, Problem
from matrix.queries.games import waiting_player
from matrix.rules import play
from matrix.services.changes import Change, make_once


def pose_problem(game: Game, *, actor: User, text: str, key: str = "") -> Post:
    def make(change: Change) -> Post:
        change.require_host()
        question = clean_text(text, "The problem", limits.POST_CHARACTERS)
        return change.post(Post.Kind.PROBLEM, actor, problem=game.problems.create(text=question))

    return make_once(Post, make, game, actor, key, "problem", text)


def solve_problem(problem: Problem, *, actor: User, text: str = "", key: str = "") -> Post:
    def make(change: Change) -> Post:
        change.require_host()
        answer = clean_text(text, "The answer", limits.POST_CHARACTERS, required=False)
        if not Problem.objects.filter(pk=problem.pk, solved=False).update(solved=True):
            raise conflict("That problem is already solved.", code="already-solved")
        return change.post(Post.Kind.SOLUTION, actor, problem=problem, text=answer)

    return make_once(Post, make, problem.game, actor, key, "solve", problem.pk, text)


def prompt_players(
    game: Game, *, actor: User, addressee: User | None = None, text: str = "", key: str = ""
) -> Post:
    def make(change: Change) -> Post:
        change.require_host()
        if addressee:
            _require_playing_role(change, addressee)
        prompt = clean_text(text, "The prompt", limits.NOTE_CHARACTERS, required=False)
        post = change.post(Post.Kind.PROMPT, actor, addressee=addressee, text=prompt)
        announce(game.campaign_id, "prompt", post.pk)
        return post

    return make_once(Post, make, game, actor, key, "prompt", addressee and addressee.pk, text)


def waive_wait(game: Game, *, actor: User, seen: int | None = None, key: str = "") -> Post:
    def make(change: Change) -> Post:
        change.require_host()
        waiting = waiting_player(change.game)
        if waiting is None:
            raise conflict(
                "Nobody is waiting, so there is no wait to waive.", code="nobody-waiting"
            )
        enforce(play.bar_of_unseen_addition(change.game.table, seen))
        change.game.wait_waived = True
        return change.post(Post.Kind.WAIVER, actor, addressee=waiting)

    return make_once(Post, make, game, actor, key, "waive")


def hand_over(game: Game, *, actor: User, host: User, key: str = "") -> Post:
    def make(change: Change) -> Post:
        change.require_host()
        _require_playing_role(change, host)
        if host.pk == change.game.host_id:
            raise conflict(f"{host} is already the host.", code="already-host")
        post = change.post(Post.Kind.HANDOVER, actor, addressee=host)
        change.make_host(host)
        return post

    return make_once(Post, make, game, actor, key, "hand over", host.pk)


def _require_playing_role(change: Change, user: User) -> None:
    if role_in(change.game.campaign, user) not in PLAYING_ROLES:
        raise Refusal(f"{user} is not a player in this campaign.", code="not-a-player")

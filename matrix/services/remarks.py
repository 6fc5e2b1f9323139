from campaigns.models import User
from campaigns.refusal import Refusal
from campaigns.text import clean_text
from matrix.models import Game, Post
from matrix.rules.telling import REMARK_CHARACTERS
from matrix.services.changes import Change, changing, make_once


def add_remark(game: Game, *, actor: User, text: str, key: str = "") -> Post:
    def make(change: Change) -> Post:
        change.require_player()
        remark = clean_text(text, "A remark", REMARK_CHARACTERS)
        change.seat(actor)
        return change.post(Post.Kind.REMARK, actor, text=remark)

    return make_once(Post, make, game, actor, key, "remark", text)


def remove_remark(post: Post, *, actor: User) -> None:
    """The row stays as a tombstone, so that a page that was offline learns of the removal."""
    with changing(post.game, actor) as change:
        change.require_host(while_open=False)
        if post.kind != Post.Kind.REMARK:
            raise Refusal(
                "Only a remark can be removed. Nobody deletes an action.", code="not-a-remark"
            )
        Post.objects.filter(pk=post.pk).update(removed=True, version=change.bump())

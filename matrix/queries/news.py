"""What a campaign's webhook is told of its stories."""

from campaigns import prose
from campaigns.models import User, name_of
from campaigns.registry import News
from matrix.models import Action, Game, Post, Roll


def action_news(pk: int) -> News | None:
    action = Action.objects.filter(pk=pk, vetoed=False).first()
    if action is None:
        return None
    deed = f"rewrites {action.replaces}" if action.replaces else f"adds {action}"
    headline = (
        f"{_byline(action.game, action.post.author)} {deed}, about {prose.isolated(action.focus)}"
    )
    return News(headline, prose.plain(action.post.text), action.get_absolute_url())


def roll_news(pk: int) -> News:
    roll = Roll.objects.get(pk=pk)
    action = roll.action
    headline = f"{_byline(action.game, roll.roller)} rolls against {action}"
    text = f"{roll} make {roll.total}, so it is {roll.verdict}."
    return News(headline, text, action.get_absolute_url())


def nudge_news(pk: int) -> News:
    post = Post.objects.get(pk=pk)
    headline = f"{prose.isolated(post.game.title)} has gone quiet"
    return News(headline, "What happens next?", post.get_absolute_url())


def prompt_news(pk: int) -> News:
    post = Post.objects.get(pk=pk)
    asked = prose.isolated(post.addressee.name) if post.addressee else "everyone"
    headline = f"{_byline(post.game, post.author)} asks {asked} what happens next"
    return News(headline, prose.plain(post.text), post.get_absolute_url())


def _byline(game: Game, user: User | None) -> str:
    return f"{prose.isolated(game.title)}: {prose.isolated(name_of(user))}"

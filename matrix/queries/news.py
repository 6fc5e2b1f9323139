"""What a campaign's webhook is told of its stories."""

from campaigns import prose
from campaigns.models import name_of
from campaigns.registry import News
from matrix.models import Action, Post, Roll


def action_news(pk: int) -> News | None:
    action = Action.objects.filter(pk=pk, vetoed=False).first()
    if action is None:
        return None
    deed = f"rewrites {action.replaces}" if action.replaces else f"adds {action}"
    headline = f"{action.game}: {name_of(action.post.author)} {deed}, about {action.focus}"
    return News(headline, prose.plain(action.post.text), action.get_absolute_url())


def roll_news(pk: int) -> News:
    roll = Roll.objects.get(pk=pk)
    action = roll.action
    headline = f"{action.game}: {name_of(roll.roller)} rolls against {action}"
    text = f"{roll} make {roll.total}, so it is {roll.verdict}."
    return News(headline, text, action.get_absolute_url())


def nudge_news(pk: int) -> News:
    post = Post.objects.get(pk=pk)
    return News(f"{post.game} has gone quiet", "What happens next?", post.get_absolute_url())

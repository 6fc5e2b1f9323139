"""What a campaign's webhook is told of its arguments."""

from advancement.models import Argument
from advancement.models.arguments import STANDING
from advancement.rules.arguments import Status
from campaigns import prose
from campaigns.registry import News


def verdict_news(pk: int) -> News | None:
    argument = Argument.objects.filter(STANDING, pk=pk).first()
    if argument is None:
        return None
    verdict = "It happens" if argument.status == Status.SUCCEEDED else "It does not happen"
    headline = (
        f"{prose.isolated(str(argument.pick.session))}: {prose.isolated(argument.speaker)} "
        f"needs {argument.target} and rolls {argument.die}. {verdict}"
    )
    return News(headline, prose.plain(argument.text), argument.get_absolute_url())

"""What a campaign's webhook is told of its game sessions."""

from advancement.models import Argument, GameSession
from advancement.models.arguments import STANDING
from advancement.rules.arguments import Status
from advancement.rules.prompts import Phase, moment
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


def phase_news(phase: Phase, pk: int) -> News | None:
    """None if it asks nothing, or if the GM has gone back to before it."""
    session = GameSession.objects.filter(pk=pk).first()
    if session is None or moment(session.number, session.phase) < moment(session.number, phase):
        return None
    prompts = "\n".join(f"• {pick}" for pick in session.picks.filter(phase=phase))
    state = "is open for arguments" if session.phase == phase else "is over"
    headline = f"{prose.isolated(str(session))}: {phase.label.lower()} {state}"
    return News(headline, prompts, session.get_absolute_url()) if prompts else None

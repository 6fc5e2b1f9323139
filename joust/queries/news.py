"""Results, as the webhook tells them."""

from campaigns.prose import isolated
from campaigns.registry import News
from joust.models import Joust, Tournament
from joust.queries.stage import stage_of


def result_news(pk: int) -> News:
    joust = Joust.objects.get(pk=pk)
    held = joust.tournament
    occasion = f"{isolated(held.name)}, {joust.label}" if held else "A friendly"
    if joust.status == Joust.Status.ANNULLED:
        return News(
            f"{occasion}: {joust} is annulled", joust.annul_reason, joust.get_absolute_url()
        )
    stage = stage_of(joust)
    winner, loser = sorted(stage.sides, key=lambda side: not side.has_won)
    result = f"{'beats' if winner.has_won else 'draws with'} {isolated(loser.knight.name)}"
    score = ", who yields" if joust.yielded else f" {winner.points}–{loser.points}"
    if joust.ended_by_unhorsing:
        score = " by an unhorsing"
    cries = "\n".join(one.herald for one in stage.ridden)
    headline = f"{occasion}: {isolated(winner.knight.name)} {result}{score}"
    return News(headline, cries, joust.get_absolute_url())


def champion_news(pk: int) -> News | None:
    tournament = Tournament.objects.filter(pk=pk).exclude(champion=None).first()
    if tournament is None:
        return None
    headline = (
        f"{isolated(str(tournament.champion))} is the champion of {isolated(tournament.name)}"
    )
    return News(headline, "", tournament.get_absolute_url())

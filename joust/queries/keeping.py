"""A campaign's jousts, as the webhook, a spreadsheet and the archive have them."""

from collections.abc import Iterator

from campaigns.archive import Archive
from campaigns.registry import News
from joust.models import Bet, Entrant, Horse, Joust, Tournament
from joust.queries.draws import draw_of, entrants_of
from joust.queries.purses import takes_wagers
from joust.queries.stage import stage_of


def result_news(pk: int) -> News:
    joust = Joust.objects.get(pk=pk)
    occasion = f"{joust.tournament}, {joust.label}" if joust.tournament else "A friendly"
    if joust.status == Joust.Status.ANNULLED:
        return News(
            f"{occasion}: {joust} is annulled", joust.annul_reason, joust.get_absolute_url()
        )
    stage = stage_of(joust)
    winner, loser = sorted(stage.sides, key=lambda side: not side.has_won)
    result = f"{'beats' if winner.has_won else 'draws with'} {loser.knight}"
    score = ", who yields" if joust.yielded else f" {winner.points}–{loser.points}"
    cries = "\n".join(one.herald for one in stage.ridden)
    return News(f"{occasion}: {winner.knight} {result}{score}", cries, joust.get_absolute_url())


def champion_news(pk: int) -> News | None:
    tournament = Tournament.objects.filter(pk=pk).exclude(champion=None).first()
    if tournament is None:
        return None
    headline = f"{tournament.champion} is the champion of {tournament}"
    return News(headline, "", tournament.get_absolute_url())


def standings_rows(tournament: Tournament) -> Iterator[list[object]]:
    draw = draw_of(tournament, entrants_of(tournament))
    league = slice(0 if tournament.is_knockout else None)
    headings = "Place Knight Rank Seed Won Drawn Lost Scored Conceded Withdrew"
    yield [*headings.split(), *["Points", "Tie settled by"][league]]
    for one in draw.standings if draw.matches else ():
        entrant = draw.entrants[one.seed - 1]
        yield [
            *(one.place, entrant.knight.name, entrant.knight.get_rank_display(), one.seed),
            *(one.wins, one.draws, one.losses, one.scored, one.conceded),
            "yes" if entrant.withdrawn else "no",
            *[one.points, one.decided_by][league],
        ]


def add_to_archive(archive: Archive) -> None:
    campaign = archive.campaign
    archive.note("takes_wagers", takes_wagers(campaign))
    archive.add("knights", campaign.knights.all(), "name rank arms character rider")
    archive.add(
        "tournaments",
        campaign.tournaments.all(),
        "name format way seeding third_place players_may_enter clock status champion",
    )
    entrants = Entrant.objects.filter(tournament__campaign=campaign)
    archive.add("entrants", entrants, "tournament knight seed withdrawn place")
    jousts = archive.add(
        "jousts",
        campaign.jousts.all(),
        "tournament match label started_by way knockout first second first_rank second_rank "
        "first_rider second_rider status deal passes first_points second_points winning_side "
        "yielded declining_side annul_reason created_at ended_at",
    )
    for joust in jousts:
        deal = joust.pop("deal")
        for name in ("hands", "discards"):
            joust[name] = deal.get(name) if joust["ended_at"] else None  # J13
    horses = Horse.objects.filter(joust__campaign=campaign)
    archive.add("horses", horses, "joust winner loser count")
    bets = Bet.objects.filter(joust__campaign=campaign)
    archive.add("bets", bets, "joust user laid_by side stake payout returned")
    archive.add("ledger", campaign.ledger.all(), "user kind amount bet note created_at")

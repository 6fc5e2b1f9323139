"""A campaign's jousts, as the archive has them."""

from campaigns.archive import Archive
from joust.models import Bet, Entrant, Horse
from joust.queries.news import champion_news, result_news
from joust.queries.purses import takes_wagers
from joust.queries.standings import standings_rows

__all__ = ["add_to_archive", "champion_news", "result_news", "standings_rows"]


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

"""A campaign's jousts, as the archive has them."""

from functools import partial

from campaigns.archive import Archive, Row
from joust.models import Bet, Entrant, Guest, GuestBet, GuestRow, Horse, HouseScoring, Stands
from joust.queries.news import champion_news, result_news
from joust.queries.purses import takes_wagers
from joust.queries.standings import standings_rows

# All but the first have moved since 0.1.0, and can still be imported from here.
__all__ = ["add_to_archive", "champion_news", "result_news", "standings_rows"]
_SCORING = "lance unhorse helmet unhorsing_ends"


def add_to_archive(archive: Archive) -> None:
    campaign = archive.campaign
    archive.note("takes_wagers", takes_wagers(campaign))
    archive.include("house_scoring", HouseScoring.objects.filter(campaign=campaign), _SCORING)
    archive.include("knights", campaign.knights.all(), "name rank arms character rider named_for")
    archive.include(
        "tournaments",
        campaign.tournaments.all(),
        "session name format way seeding third_place players_may_enter clock status champion "
        f"rounds groups advance pairings {_SCORING}",
    )
    entrants = Entrant.objects.filter(tournament__campaign=campaign)
    archive.include("entrants", entrants, "tournament knight seed withdrawn place")
    archive.include(
        "jousts",
        campaign.jousts.all(),
        "session tournament match label started_by way knockout first second first_rank "
        "second_rank first_rider second_rider status deal passes first_points second_points "
        "winning_side yielded declining_side annul_reason created_at ended_at "
        f"awaiting closed_to_bets clock dealt_at {_SCORING}",
        partial(_amend_joust, archive),
    )
    horses = Horse.objects.filter(joust__campaign=campaign)
    archive.include("horses", horses, "joust winner loser count")
    bets = Bet.objects.filter(joust__campaign=campaign)
    archive.include("bets", bets, "joust user laid_by side stake payout returned")
    archive.include("ledger", campaign.ledger.all(), "user kind amount bet note created_at")
    stands = Stands.objects.filter(tournament__campaign=campaign)
    archive.include("stands", stands, "tournament wait gate_shut hides_nicknames")
    guests = Guest.objects.filter(stands__in=stands)
    archive.include("guests", guests, "stands number nickname coins removed")
    laid = GuestBet.objects.filter(guest__in=guests)
    archive.include("guest_bets", laid, "guest joust side stake payout returned")
    rows = GuestRow.objects.filter(guest__in=guests)
    archive.include("guest_ledger", rows, "guest joust kind amount")


def _amend_joust(archive: Archive, joust: Row) -> None:
    """J13: its cards are shown once it has ended."""
    archive.mention(joust["awaiting"])
    deal = joust.pop("deal")
    for name in ("hands", "discards"):
        joust[name] = deal.get(name) if joust["ended_at"] else None

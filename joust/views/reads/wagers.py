from datetime import datetime
from typing import Any, TypedDict

from campaigns.api import listing, read
from campaigns.models import Campaign, User, name_of
from campaigns.moves import CAMPAIGN, Found
from joust.models import Bet, LedgerRow, Tournament
from joust.queries import purses as book
from joust.queries.tournaments import bets_in
from joust.views.finders import JOUST, TOURNAMENT


class LaidBet(TypedDict):
    id: int
    joust: int
    user: int | None
    name: str
    laid_by_a_gm: bool
    side: int
    stake: int
    payout: int
    returned: int | None


@listing(JOUST / "bets", rows=lambda at: at.row.bets.select_related("user").order_by("pk"))
def bets(at: Found[Any], row: Bet) -> LaidBet:
    """The bets on a joust. `payout` is what a win returns, and `returned` is null until settled."""
    return LaidBet(
        id=row.pk,
        joust=row.joust_id,
        user=row.user_id,
        name=name_of(row.user),
        laid_by_a_gm=row.laid_by_id != row.user_id,
        side=row.side,
        stake=row.stake,
        payout=row.payout,
        returned=row.returned,
    )


@listing(TOURNAMENT / "bets", rows=lambda at: bets_in(at.user, at.row).select_related("user"))
def tournament_bets(at: Found[Tournament], row: Bet) -> LaidBet:
    """Your own bets in a tournament, newest first."""
    return bets(at, row)


class Wagering(TypedDict):
    on: bool
    purse: int | None


@read(CAMPAIGN / "wagers")
def wagers(at: Found[Campaign]) -> Wagering:
    """Whether the campaign takes wagers, and what your purse holds. GMs and strangers have none."""
    has_purse = at.viewer.role and not at.viewer.has_gm_role
    coins = book.purse(at.row, at.user) if has_purse else None
    return Wagering(on=book.takes_wagers(at.row), purse=coins)


class ListedPurse(TypedDict):
    user: int
    name: str
    coins: int


@listing(CAMPAIGN / "purses", rows=lambda at: book.leaderboard(at.viewer))
def purses(at: Found[Campaign], row: tuple[User, int]) -> ListedPurse:
    """The members' purses, fattest first."""
    user, coins = row
    return ListedPurse(user=user.pk, name=user.name, coins=coins)


class LedgerLine(TypedDict):
    id: int
    user: int | None
    kind: str
    amount: int
    bet: int | None
    joust: int | None
    note: str
    created_at: datetime


@listing(CAMPAIGN / "ledger", rows=lambda at: book.ledger(at.viewer))
def ledger(at: Found[Campaign], row: LedgerRow) -> LedgerLine:
    """Your own rows of the ledger, newest first. A GM gets everyone's."""
    return LedgerLine(
        id=row.pk,
        user=row.user_id,
        kind=row.kind,
        amount=row.amount,
        bet=row.bet_id,
        joust=row.bet.joust_id if row.bet else None,
        note=row.note,
        created_at=row.created_at,
    )

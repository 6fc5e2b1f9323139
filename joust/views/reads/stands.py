from typing import TypedDict

from campaigns.api import listing, moves_on, read
from campaigns.moves import Found, gm
from joust.models import Guest, Tournament
from joust.queries.stage import stage_of
from joust.queries.stands import fattest, guests_of, headcount, open_stands_of, split_on
from joust.views.finders import GUEST, TOURNAMENT


class GuestPurse(TypedDict):
    nickname: str
    coins: int


class NextBets(TypedDict):
    joust: int
    staked: list[int]
    pays: list[float]


class Crowd(TypedDict):
    guests: int
    top: list[GuestPurse]
    next: NextBets | None


def crowd_data(tournament: Tournament) -> Crowd:
    if (stands := open_stands_of(tournament)) is None:
        return Crowd(guests=0, top=[], next=None)
    joust, bets = tournament.next_joust, None
    if joust and joust.takes_bets:
        pays = [float(side.multiple) for side in stage_of(joust).sides]
        bets = NextBets(joust=joust.pk, staked=list(split_on(joust, stands).staked), pays=pays)
    top = [GuestPurse(nickname=nickname, coins=coins) for nickname, coins in fattest(stands)]
    return Crowd(guests=headcount(stands), top=top, next=bets)


class StandsDetail(Crowd):
    is_open: bool
    wait: int | None
    gate_shut: bool
    hides_nicknames: bool


@read(TOURNAMENT / "stands")
def stands(at: Found[Tournament]) -> StandsDetail:
    """The crowd in the stands, the ten fattest purses, and what is on the next joust."""
    found = open_stands_of(at.row)
    return StandsDetail(
        **crowd_data(at.row),
        is_open=bool(found),
        wait=found.wait if found else None,
        gate_shut=bool(found and found.gate_shut),
        hides_nicknames=bool(found and found.hides_nicknames),
    )


class ListedGuest(GuestPurse):
    id: int
    moves: dict[str, str]


@listing(TOURNAMENT / "guests", require=gm, rows=lambda at: guests_of(at.row))
def guests(at: Found[Tournament], row: Guest) -> ListedGuest:
    """For a GM, everyone in the stands, the fattest purse first."""
    moves = moves_on(at, GUEST, row)
    return ListedGuest(id=row.pk, nickname=row.nickname, coins=row.coins, moves=moves)

"""Fair odds. `tiltyard odds` writes odds.json by riding jousts with the rules in this package."""

import json
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

from joust.rules.cards import DECK
from joust.rules.hands import Rank, Way, draw_hand
from joust.rules.passes import score_pass

TABLE_PATH = Path(__file__).with_name("odds.json")
# A quick joust, and one with real cards, ignore rank.
UNRANKED = "quick"
MOST_CARDS_DRAWN = 12


class Tally(NamedTuple):
    """Jousts that the first knight won, had level, and lost, after three passes."""

    wins: int
    level: int
    loses: int


def simulate(
    first: str, second: str, jousts: int, sample: Callable[[Sequence[str], int], list[str]]
) -> Tally:
    way = Way.QUICK if first == UNRANKED else Way.RANK
    points = {(a, b): score_pass(a, b).points for a in DECK for b in DECK}
    lead = {cards: mine - theirs for cards, (mine, theirs) in points.items()}
    results = [0, 0, 0]
    for _ in range(jousts):
        deck = iter(sample(DECK, MOST_CARDS_DRAWN))
        hands = draw_hand(way, first, deck).cards, draw_hand(way, second, deck).cards
        margin = sum(map(lead.__getitem__, zip(*hands, strict=True)))
        results[(margin <= 0) + (margin < 0)] += 1
    return Tally(*results)


def pairings() -> list[tuple[str, str]]:
    ranks = list(Rank)
    return [(UNRANKED, UNRANKED), *((a, b) for i, a in enumerate(ranks) for b in ranks[i:])]


@cache
def _table() -> dict[str, list[int]]:
    table: dict[str, list[int]] = json.loads(TABLE_PATH.read_text(encoding="utf-8"))
    return table


def tally(first: str, second: str) -> Tally:
    if (row := _table().get(f"{first} v {second}")) is None:
        return Tally(*reversed(_table()[f"{second} v {first}"]))
    return Tally(*row)


def chances(way: str, ranks: tuple[str, str], *, knockout: bool) -> tuple[Fraction, Fraction]:
    """J17. Equal ranks are exactly even, whatever a simulation happened to count."""
    if way != Way.RANK or ranks[0] == ranks[1]:
        return Fraction(1, 2), Fraction(1, 2)
    wins, level, loses = tally(*ranks)
    first = (
        Fraction(2 * wins + level, 2 * (wins + level + loses))
        if knockout
        else Fraction(wins, wins + loses)
    )
    return first, 1 - first


def payout(stake: int, chance: Fraction) -> int:
    """J17: what a winning bet returns, the stake included."""
    return stake // chance

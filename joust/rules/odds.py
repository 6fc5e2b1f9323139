"""Fair odds. `tiltyard odds` rides jousts with the rules in this package, and writes two tables.

odds.json has their results by our own scoring, and runs.json enough to price any other.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from joust.rules.cards import DECK
from joust.rules.hands import Rank, Way, draw_hand
from joust.rules.passes import OURS, PASSES, Blow, Outcome, Scoring, score_pass

TABLE_PATH = Path(__file__).with_name("odds.json")
RUNS_PATH = TABLE_PATH.with_name("runs.json")
# A quick joust, and one with real cards, ignore rank.
UNRANKED = "quick"
MOST_CARDS_DRAWN = 12


class Tally(NamedTuple):
    """Jousts that the first knight won, had level, and lost, after three passes."""

    wins: int
    level: int
    loses: int


Sample = Callable[[Sequence[str], int], list[str]]
# All that a pass can come to, under any scoring. runs.json is in their order.
OUTCOMES = (
    Outcome(Blow.MISS, (0, 0)),
    Outcome(Blow.BOTH_HELMETS, (3, 3)),
    *(
        Outcome(blow, points)
        for blow, worth in [(Blow.LANCE, 1), (Blow.UNHORSING, 2), (Blow.HELMET, 3)]
        for points in [(worth, 0), (0, worth)]
    ),
)


def count_runs(first: str, second: str, jousts: int, sample: Sample) -> list[int]:
    """How often each of the 512 runs of three outcomes came up."""
    way, kinds = Way.QUICK if first == UNRANKED else Way.RANK, [one.points for one in OUTCOMES]
    kind_of = {(a, b): kinds.index(score_pass(a, b).points) for a in DECK for b in DECK}
    counts = Counter[tuple[int, ...]]()
    for _ in range(jousts):
        deck = iter(sample(DECK, MOST_CARDS_DRAWN))
        hands = draw_hand(way, first, deck).cards, draw_hand(way, second, deck).cards
        counts[tuple(map(kind_of.__getitem__, zip(*hands, strict=True)))] += 1
    return [counts[run] for run in product(range(len(OUTCOMES)), repeat=PASSES)]


def tally_of(runs: Sequence[int], scoring: Scoring = OURS) -> Tally:
    winners = Counter[int | None]()
    for run, count in zip(product(OUTCOMES, repeat=PASSES), runs, strict=True):
        winners[scoring.winner(run)] += count
    return Tally(winners[0], winners[None], winners[1])


def simulate(first: str, second: str, jousts: int, sample: Sample) -> Tally:
    return tally_of(count_runs(first, second, jousts, sample))


def pairings() -> list[tuple[str, str]]:
    ranks = list(Rank)
    return [(UNRANKED, UNRANKED), *((a, b) for i, a in enumerate(ranks) for b in ranks[i:])]


@cache
def _table(path: Path) -> dict[str, list[int]]:
    table: dict[str, list[int]] = json.loads(path.read_text(encoding="utf-8"))
    return table


@lru_cache(maxsize=256)
def tally(first: str, second: str, scoring: Scoring = OURS) -> Tally:
    if f"{second} v {first}" in _table(TABLE_PATH) and first != second:
        return Tally(*reversed(tally(second, first, scoring)))
    pairing = f"{first} v {second}"
    if scoring == OURS:
        return Tally(*_table(TABLE_PATH)[pairing])
    return tally_of(_table(RUNS_PATH)[pairing], scoring)


def chances(
    way: str, ranks: tuple[str, str], *, knockout: bool, scoring: Scoring = OURS
) -> tuple[Fraction, Fraction]:
    """J17. Equal ranks are exactly even, whatever a simulation happened to count."""
    if way != Way.RANK or ranks[0] == ranks[1]:
        return Fraction(1, 2), Fraction(1, 2)
    wins, level, loses = tally(*ranks, scoring)
    first = (
        Fraction(2 * wins + level, 2 * (wins + level + loses))
        if knockout
        else Fraction(wins, wins + loses)
    )
    return first, 1 - first


def payout(stake: int, chance: Fraction) -> int:
    """J17: what a winning bet returns, the stake included."""
    return stake // chance

"""Scoring a pass, and a joust."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from joust.rules.cards import ACE, JACK, STRENGTH, value

PASSES = 3


class Blow(StrEnum):
    BOTH_HELMETS = "both_helmets"
    HELMET = "helmet"
    UNHORSING = "unhorsing"
    SEAT_KEPT = "seat_kept"
    LANCE = "lance"
    MISS = "miss"
    GLANCE = "glance"


def _ahead(points: tuple[int, int]) -> int | None:
    return None if points[0] == points[1] else int(points[1] > points[0])


class Outcome(NamedTuple):
    blow: Blow
    points: tuple[int, int]

    @property
    def striker(self) -> int | None:
        """The side that scored alone."""
        return _ahead(self.points)


def score_pass(first: str, second: str) -> Outcome:
    """The first row that fits decides."""
    low, high = sorted((value(first), value(second)))

    def for_higher(blow: Blow, points: int) -> Outcome:
        return Outcome(blow, (points, 0) if STRENGTH[first] > STRENGTH[second] else (0, points))

    if low == ACE:  # J1
        return Outcome(Blow.BOTH_HELMETS, (3, 3))
    if high == ACE:  # J2
        return for_higher(Blow.HELMET, 3)
    if low >= JACK:  # J3
        return for_higher(Blow.UNHORSING, 2)
    if high >= JACK and low <= 5:  # J4
        return for_higher(Blow.SEAT_KEPT, 1)
    if high >= JACK:  # J5
        return for_higher(Blow.UNHORSING, 2)
    if high <= 5:  # J6
        return Outcome(Blow.MISS, (0, 0))
    if high - low >= 2:  # J7
        return for_higher(Blow.LANCE, 1)
    return Outcome(Blow.GLANCE, (0, 0))  # J8


class Score(NamedTuple):
    points: tuple[int, int]
    # The sides that have won a horse.
    horses: frozenset[int]
    is_over: bool

    @property
    def leader(self) -> int | None:
        return _ahead(self.points)


def score_joust(passes: Sequence[Sequence[str]], *, knockout: bool) -> Score:
    """J9 to J11."""
    outcomes = [score_pass(*cards) for cards in passes]
    first, second = (sum(outcome.points[side] for outcome in outcomes) for side in (0, 1))
    unhorsers = {outcome.striker for outcome in outcomes if outcome.blow == Blow.UNHORSING}
    is_over = len(passes) >= PASSES and not (knockout and first == second)
    return Score((first, second), frozenset(side for side in (0, 1) if side in unhorsers), is_over)

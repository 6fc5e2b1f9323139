"""Scoring a pass, and a joust."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from campaigns.refusal import Refusal
from joust.rules.cards import ACE, JACK, STRENGTH, value

PASSES = 3
MOST_POINTS = 9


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
    """Its points are by our own rules. A `Scoring` gives any others."""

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


class Scoring(NamedTuple):
    """J20. It changes what a blow is worth, and never which blow is struck."""

    lance: int = 1
    unhorse: int = 2
    helmet: int = 3
    unhorsing_ends: bool = False

    def __str__(self) -> str:
        points = f"a lance {self.lance}, an unhorsing {self.unhorse}, a helmet {self.helmet}"
        return points + ", and an unhorsing ends it" * self.unhorsing_ends

    def check(self) -> None:
        """A lance must score, or a knockout could stay level for ever."""
        for what, points, least in [
            ("A lance", self.lance, 1),
            ("An unhorsing", self.unhorse, 0),
            ("A helmet", self.helmet, 0),
        ]:
            if points not in range(least, MOST_POINTS + 1):
                raise Refusal(f"{what} scores from {least} to {MOST_POINTS}.", code="out-of-range")

    def worth(self, blow: Blow) -> int:
        if blow in (Blow.HELMET, Blow.BOTH_HELMETS):
            return self.helmet
        return {Blow.UNHORSING: self.unhorse, Blow.MISS: 0, Blow.GLANCE: 0}.get(blow, self.lance)

    def points(self, outcome: Outcome) -> tuple[int, int]:
        first, second = (self.worth(outcome.blow) if ours else 0 for ours in outcome.points)
        return first, second

    def ended_by(self, outcomes: Iterable[Outcome]) -> int | None:
        """The side that is still mounted, if an unhorsing ends the joust."""
        unhorsers = (one.striker for one in outcomes if one.blow == Blow.UNHORSING)
        return next(unhorsers, None) if self.unhorsing_ends else None

    def totals(self, outcomes: Iterable[Outcome]) -> tuple[int, int]:
        points = [self.points(one) for one in outcomes]
        return sum(first for first, _ in points), sum(second for _, second in points)

    def winner(self, outcomes: Sequence[Outcome]) -> int | None:
        mounted = self.ended_by(outcomes)
        return _ahead(self.totals(outcomes)) if mounted is None else mounted


OURS = Scoring()
UNHORSING_FIRST = Scoring(unhorse=3, helmet=2)


class Score(NamedTuple):
    points: tuple[int, int]
    # The sides that have won a horse.
    horses: frozenset[int]
    is_over: bool

    @property
    def leader(self) -> int | None:
        return _ahead(self.points)


def score_joust(
    passes: Sequence[Sequence[str]], *, knockout: bool, scoring: Scoring = OURS
) -> Score:
    """J9 to J11, and J20."""
    outcomes = [score_pass(*cards) for cards in passes]
    first, second = scoring.totals(outcomes)
    unhorsers = {outcome.striker for outcome in outcomes if outcome.blow == Blow.UNHORSING}
    is_over = len(passes) >= PASSES and not (knockout and first == second)
    is_over |= scoring.ended_by(outcomes) is not None
    return Score((first, second), frozenset(side for side in (0, 1) if side in unhorsers), is_over)

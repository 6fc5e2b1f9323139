"""The ways to ride, and what each rank is dealt."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from joust.rules.cards import STRENGTH
from joust.rules.passes import PASSES


class Way(StrEnum):
    RANK = "rank"
    QUICK = "quick"
    REAL = "real"

    @property
    def label(self) -> str:
        return {"rank": "Joust by rank", "quick": "Quick joust", "real": "Real cards"}[self]


class Rank(StrEnum):
    """From the weakest."""

    NON_FIGHTER = "non_fighter"
    INEXPERIENCED = "inexperienced"
    NORMAL = "normal"
    EXPERIENCED = "experienced"

    @property
    def label(self) -> str:
        return self.replace("_", "-").capitalize()


class Hand(NamedTuple):
    """`cards` stay in the order that they were drawn.

    That order is random and no opponent sees it, so playing the first card left is all that the
    site needs to do to play at random (J14, J15).
    """

    cards: list[str]
    discards: list[str]


def draw_hand(way: str, rank: str, deck: Iterator[str]) -> Hand:
    if way == Way.QUICK:
        return Hand(list(islice(deck, PASSES)), [])
    if rank == Rank.NON_FIGHTER:
        pairs = [by_strength(list(islice(deck, 2))) for _ in range(PASSES)]
        return Hand([lower for lower, _ in pairs], [higher for _, higher in pairs])
    drawn = list(islice(deck, 5 if rank == Rank.EXPERIENCED else 4))
    ordered = by_strength(drawn)
    discards = ordered[PASSES:] if rank == Rank.INEXPERIENCED else ordered[:-PASSES]
    return Hand([card for card in drawn if card not in discards], discards)


def has_a_choice(way: str, rank: str, passes_ridden: int) -> bool:
    """J12: the last card is forced, and a non-fighter never chooses."""
    return way == Way.RANK and rank != Rank.NON_FIGHTER and passes_ridden < PASSES - 1


def by_strength(cards: Sequence[str]) -> list[str]:
    return sorted(cards, key=STRENGTH.__getitem__)

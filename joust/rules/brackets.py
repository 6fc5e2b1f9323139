"""A draw's shape: which matches there are, and where each one's two knights come from."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import chain, cycle
from string import ascii_uppercase
from typing import NamedTuple


class Format(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    GROUPS = "groups"

    @property
    def label(self) -> str:
        others = {
            "round_robin": "Round robin",
            "swiss": "Swiss",
            "groups": "Groups, then a knockout",
        }
        return others.get(self, f"{self.capitalize()} elimination")

    @property
    def most_knights(self) -> int:
        return 32 if self == Format.ROUND_ROBIN else 128


class Feed(NamedTuple):
    """The winner or the loser of an earlier match."""

    key: str
    takes_loser: bool = False


# A seed, counted from 1, or BYE.
Source = int | Feed
BYE = 0
FEWEST_KNIGHTS = 2
MAIN, LOSERS, THIRD = "main", "losers", "third"
FINAL, DECIDER = "F1", "F2"
# Two seeds for each match of a round that is paired in play: a Swiss round, or the first of the
# knockout after groups.
Pairing = tuple[tuple[int, int], ...]


class Match(NamedTuple):
    """Keys are stored with jousts, so they must never change."""

    key: str
    section: str
    round: int
    label: str
    sources: tuple[Source, Source]
    # T5: a knight whose last match has a higher stage places higher.
    stage: int = 0

    @property
    def is_for_points(self) -> bool:
        """It counts in a table, and may be drawn (J11). Any other is a knockout's."""
        return self.stage == 0


@lru_cache(maxsize=64)
def draw(
    form: str,
    knights: int,
    third_place: bool = False,
    groups: int = 2,
    pairings: tuple[Pairing, ...] = (),
) -> tuple[Match, ...]:
    """All that are known, in the order of play, so that a match comes after all that feed it."""
    match Format(form):
        case Format.SINGLE:
            return _single(_first_round(knights), third_place)
        case Format.DOUBLE:
            return _double(knights)
        case Format.ROUND_ROBIN:
            return _round_robin(range(1, knights + 1))
        case Format.SWISS:
            return _swiss(pairings or (opening_pairing(knights),))
        case Format.GROUPS:
            qualified: list[Source] = [seed for one in pairings for pair in one for seed in pair]
            return _groups(knights, groups) + _single(qualified, third_place)


def opening_pairing(knights: int) -> Pairing:
    """T9: the top half against the bottom half."""
    half = knights // 2
    return (
        *((seed, seed + half) for seed in range(1, half + 1)),
        *[(knights, BYE)] * (knights % 2),
    )


def snake(knights: int, groups: int) -> dict[str, list[int]]:
    """T10: each group's seeds, by its name."""
    names = [f"Group {letter}" for letter in ascii_uppercase[:groups]]
    dealt: dict[str, list[int]] = {name: [] for name in names}
    for seed, name in zip(range(1, knights + 1), cycle(names + names[::-1])):
        dealt[name].append(seed)
    return dealt


def seed_order(size: int) -> list[int]:
    """T2: 1, 8, 4, 5, 2, 7, 3, 6 for eight."""
    order = [1]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def _first_round(knights: int) -> list[Source]:
    return [seed if seed <= knights else BYE for seed in seed_order(knights)]


def _round(
    prefix: str, section: str, number: int, label: str, sources: list[Source], stage: int
) -> list[Match]:
    pairs = zip(sources[::2], sources[1::2], strict=True)
    return [
        Match(f"{prefix}{number}-{index}", section, number, label, pair, stage)
        for index, pair in enumerate(pairs, start=1)
    ]


def _winners(matches: list[Match]) -> list[Source]:
    return [Feed(match.key) for match in matches]


def _losers(matches: list[Match]) -> list[Source]:
    return [Feed(match.key, takes_loser=True) for match in matches]


def _single(sources: list[Source], third_place: bool) -> tuple[Match, ...]:
    labels = {2: "Final", 4: "Semi-final", 8: "Quarter-final"}
    rounds: list[list[Match]] = []
    while len(sources) > 1:
        number = len(rounds) + 1
        label = labels.get(len(sources), f"Round {number}")
        rounds.append(_round("W", MAIN, number, label, sources, stage=number))
        sources = _winners(rounds[-1])
    if third_place and len(rounds) > 1:
        rounds.insert(
            -1, _round("T", THIRD, 1, "Third place", _losers(rounds[-2]), len(rounds) - 1)
        )
    return tuple(match for matches in rounds for match in matches)


def _double(knights: int) -> tuple[Match, ...]:
    """T3."""
    depth = (knights - 1).bit_length()

    def upper(number: int, sources: list[Source]) -> list[Match]:
        label = "Winners' final" if number == depth else f"Winners' round {number}"
        # The stage is that of the losers' round that this one drops into.
        return _round("W", MAIN, number, label, sources, stage=max(1, 2 * number - 2))

    def lower(number: int, sources: list[Source]) -> list[Match]:
        label = "Losers' final" if number == 2 * depth - 2 else f"Losers' round {number}"
        return _round("L", LOSERS, number, label, sources, stage=number)

    unbeaten = upper(1, _first_round(knights))
    matches, beaten = list(unbeaten), _losers(unbeaten)
    for number in range(2, depth + 1):
        thinning = lower(2 * number - 3, beaten)
        unbeaten = upper(number, _winners(unbeaten))
        pairs = zip(_drop_order(_losers(unbeaten), number), _winners(thinning), strict=True)
        meeting = lower(2 * number - 2, [source for pair in pairs for source in pair])
        matches += thinning + unbeaten + meeting
        beaten = _winners(meeting)
    finalists = (_winners(unbeaten)[0], beaten[0])
    again = (Feed(FINAL, takes_loser=True), Feed(FINAL))
    return (
        *matches,
        Match(FINAL, MAIN, depth + 1, "Final", finalists, 2 * depth),
        Match(DECIDER, MAIN, depth + 2, "Deciding final", again, 2 * depth + 1),
    )


def _drop_order(losers: list[Source], winners_round: int) -> list[Source]:
    """Reversed, reversed within each half, halves swapped, in order, and then again."""
    first, second = losers[: len(losers) // 2], losers[len(losers) // 2 :]
    orders = [losers[::-1], first[::-1] + second[::-1], second + first, losers]
    return orders[(winners_round - 2) % 4]


def _round_robin(field: Sequence[int], prefix: str = "R", group: str = "") -> tuple[Match, ...]:
    """The circle method: one knight stays put, and the rest move round by one."""
    circle = [*field, *([BYE] * (len(field) % 2))]
    matches = []
    for number in range(1, len(circle)):
        pairs = (sorted((circle[i], circle[-1 - i])) for i in range(len(circle) // 2))
        seeds: list[Source] = [seed for pair in pairs if BYE not in pair for seed in pair]
        label = f"{group}, round {number}" if group else f"Round {number}"
        matches += _round(prefix, group or MAIN, number, label, seeds, stage=0)
        circle = [circle[0], circle[-1], *circle[1:-1]]
    return tuple(matches)


def _groups(knights: int, groups: int) -> tuple[Match, ...]:
    """Every group rides its first round before any rides its second."""
    each = (
        _round_robin(seeds, f"G{name[-1]}", name) for name, seeds in snake(knights, groups).items()
    )
    return tuple(sorted(chain(*each), key=lambda match: match.round))


def _swiss(pairings: Sequence[Pairing]) -> tuple[Match, ...]:
    return tuple(
        match
        for number, pairing in enumerate(pairings, start=1)
        for match in _round("S", MAIN, number, f"Round {number}", [*chain(*pairing)], stage=0)
    )

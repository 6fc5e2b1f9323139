"""Places."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from joust.rules.brackets import BYE
from joust.rules.progress import Fixture, Result, State, is_finished

_TIE_BREAKS = ("results among those tied", "point difference", "points scored", "seed")
_SWISS_TIE_BREAKS = ("opponents' points", "point difference", "seed")


@dataclass
class Standing:
    seed: int
    # In a knockout, None until it is over.
    place: int | None = None
    wins: int = 0
    draws: int = 0
    losses: int = 0
    scored: int = 0
    conceded: int = 0
    # The tie-breaks that settled the place, if any did.
    decided_by: str = ""
    # In a Swiss. The second is the sum of their opponents' points.
    byes: int = 0
    opposition: int = 0

    @property
    def points(self) -> int:
        return 2 * (self.wins + self.byes) + self.draws

    @property
    def difference(self) -> int:
        return self.scored - self.conceded


def champion(found: Mapping[str, Fixture]) -> int | None:
    """The winner of a knockout. There is none if the last two knights both withdrew."""
    return list(found.values())[-1].winner or None


def knockout_standings(
    knights: int, found: Mapping[str, Fixture], results: Mapping[str, Result]
) -> list[Standing]:
    """T5: by the round of elimination, never by points."""
    records = records_among(set(range(1, knights + 1)), found, results)
    if not is_finished(found):
        return sorted(records.values(), key=lambda one: (one.losses, -one.wins, one.seed))
    place_by_reach(records, found)
    return sorted(records.values(), key=lambda one: (one.place, one.seed))


def place_by_reach(records: Mapping[int, Standing], found: Mapping[str, Fixture]) -> None:
    reach = {
        seed: (fixture.match.stage, seed == fixture.winner)
        for fixture in found.values()
        for seed in fixture.seeds
        if seed
    }
    # With no champion, nobody is first.
    best = 1 if champion(found) else 2
    for seed, record in records.items():
        record.place = max(best, 1 + sum(other > reach[seed] for other in reach.values()))


def round_robin_standings(
    knights: int,
    found: Mapping[str, Fixture],
    results: Mapping[str, Result],
    withdrawn: Collection[int] = (),
) -> list[Standing]:
    return group_standings(range(1, knights + 1), found, results, withdrawn)


def group_standings(
    seeds: Iterable[int],
    found: Mapping[str, Fixture],
    results: Mapping[str, Result],
    withdrawn: Collection[int],
) -> list[Standing]:
    """T4."""

    def tie_breaks(tied: list[Standing]) -> Iterator[tuple[int, ...]]:
        among = records_among({one.seed for one in tied}, found, results)
        return ((-among[one.seed].points, -one.difference, -one.scored, one.seed) for one in tied)

    records = records_among(set(seeds), found, results)
    return _table(records.values(), withdrawn, tie_breaks, _TIE_BREAKS)


def swiss_standings(
    knights: int,
    found: Mapping[str, Fixture],
    results: Mapping[str, Result],
    withdrawn: Collection[int] = (),
) -> list[Standing]:
    """T9."""

    def tie_breaks(tied: list[Standing]) -> Iterator[tuple[int, ...]]:
        return ((-one.opposition, -one.difference, one.seed) for one in tied)

    records = records_among(set(range(1, knights + 1)), found, results)
    for fixture in found.values():
        if BYE in fixture.seeds and fixture.winner:
            records[fixture.winner].byes += 1
    for first, second in (one.seeds for one in found.values() if one.state == State.DECIDED):
        one, other = records[first or BYE], records[second or BYE]
        one.opposition += other.points
        other.opposition += one.points
    return _table(records.values(), withdrawn, tie_breaks, _SWISS_TIE_BREAKS)


def _table(
    records: Iterable[Standing],
    withdrawn: Collection[int],
    tie_breaks: Callable[[list[Standing]], Iterable[tuple[int, ...]]],
    names: Sequence[str],
) -> list[Standing]:
    """By points, with those who withdrew below all who stayed."""

    def level(one: Standing) -> tuple[bool, int]:
        return one.seed in withdrawn, -one.points

    table: list[Standing] = []
    for _, group in groupby(sorted(records, key=level), level):
        tied = list(group)
        keys = dict(zip((one.seed for one in tied), tie_breaks(tied), strict=True))
        for one in tied:
            # Each tie-break that parted this knight from one of the others.
            used = {_first_difference(keys[one.seed], keys[o.seed]) for o in tied if o is not one}
            one.decided_by = ", then ".join(names[index] for index in sorted(used))
        table += sorted(tied, key=lambda one: keys[one.seed])
    for place, one in enumerate(table, start=1):
        one.place = place
    return table


def _first_difference(first: tuple[int, ...], second: tuple[int, ...]) -> int:
    return next(index for index, (a, b) in enumerate(zip(first, second, strict=True)) if a != b)


def records_among(
    seeds: set[int], found: Mapping[str, Fixture], results: Mapping[str, Result]
) -> dict[int, Standing]:
    """From the jousts among these knights alone."""
    records = {seed: Standing(seed) for seed in sorted(seeds)}
    for key, fixture in found.items():
        if fixture.state != State.DECIDED or not seeds.issuperset(fixture.seeds):
            continue
        winner, points = results[key]
        for side, seed in enumerate(fixture.seeds):
            record = records[seed or BYE]
            record.wins += winner == side
            record.draws += winner is None
            record.losses += winner == 1 - side
            record.scored += points[side]
            record.conceded += points[1 - side]
    return records

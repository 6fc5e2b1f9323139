"""T10: who goes on from the groups, and where everyone ends."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from joust.rules.brackets import BYE, Pairing, seed_order
from joust.rules.progress import Fixture, Result
from joust.rules.standings import Standing, place_by_reach, records_among

Tables = Mapping[str, Sequence[Standing]]


def qualifiers(tables: Tables, advance: int, withdrawn: Collection[int]) -> list[int]:
    """In the order that they are seeded for the knockout."""
    ranked = (
        (place, -Fraction(one.points, len(table) - 1), one.seed)
        for table in tables.values()
        for place, one in enumerate([one for one in table if one.seed not in withdrawn][:advance])
    )
    return [seed for *_, seed in sorted(ranked)]


def pair_knockout(tables: Tables, advance: int, withdrawn: Collection[int]) -> Pairing:
    """Where two of a group would meet, the lower changes places with the nearest seed that can."""
    seeded = qualifiers(tables, advance, withdrawn)
    slots = [seeded[at - 1] if at <= len(seeded) else BYE for at in seed_order(max(2, len(seeded)))]
    uppers, lowers = slots[::2], slots[1::2]
    group = {one.seed: name for name, table in tables.items() for one in table}
    for at, upper in enumerate(uppers):
        if lowers[at] != BYE and group[upper] == group[lowers[at]]:
            free = [
                (abs(seeded.index(lower) - seeded.index(lowers[at])), other)
                for other, lower in enumerate(lowers)
                if lower != BYE and group[upper] not in (group[lower], group[uppers[other]])
            ]
            _, other = min(free, default=(0, at))
            lowers[at], lowers[other] = lowers[other], lowers[at]
    return tuple(zip(uppers, lowers, strict=True))


def overall_standings(
    tables: Tables,
    found: Mapping[str, Fixture],
    results: Mapping[str, Result],
    withdrawn: Collection[int],
    is_finished: bool,
) -> list[Standing]:
    """The knockout's places, and below them the rest, by their places in their groups."""
    in_group = {one.seed: one.place or 0 for table in tables.values() for one in table}
    records = records_among(set(in_group), found, results)
    knockout = {key: one for key, one in found.items() if not one.match.is_for_points}
    through = {seed for one in knockout.values() for seed in one.seeds if seed}
    if not is_finished:
        beaten = {one.loser for one in knockout.values()}
        return sorted(
            records.values(),
            key=lambda one: (
                one.seed not in through,
                one.seed in beaten,
                in_group[one.seed],
                -one.wins,
                one.seed,
            ),
        )
    place_by_reach({seed: records[seed] for seed in through}, knockout)
    rest = {seed: (seed in withdrawn, at) for seed, at in in_group.items() if seed not in through}
    for seed, level in rest.items():
        records[seed].place = max(2, 1 + len(through) + sum(one < level for one in rest.values()))
    return sorted(records.values(), key=lambda one: (one.place, one.seed))

"""The matching that pairs a Swiss round, for the largest field."""

from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.measuring import Figure, ms, seconds
from joust.rules.brackets import Format, Pairing, draw, opening_pairing
from joust.rules.progress import Result, fixtures
from joust.rules.standings import swiss_standings
from joust.rules.swiss import Position, pair


def swiss() -> Iterator[Figure]:
    knights, chance, times = Format.SWISS.most_knights, Random(0), []
    earlier: tuple[Pairing, ...] = (opening_pairing(knights),)
    results: dict[str, Result] = {}
    for _ in range(6):
        matches = draw(Format.SWISS, knights, pairings=earlier)
        results = {
            one.key: Result(chance.choice([0, 0, 0, 1, 1, 1, None])) for one in matches
        } | results
        table = swiss_standings(knights, fixtures(matches, results), results)
        position = Position(tuple((one.seed, one.points) for one in table), earlier)
        times.append(seconds(partial(pair, position)))
        earlier += (pair(position),)
    yield Figure(f"The slowest of 6 pairings of {knights} knights", ms(max(times)))

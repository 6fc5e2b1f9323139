"""Where a tournament stands: a pure function of its draw, its results and its withdrawals."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from joust.rules.brackets import BYE, DECIDER, FINAL, Feed, Match, Source


class Result(NamedTuple):
    # A side, or None for a draw.
    winner: int | None
    points: tuple[int, int] = (0, 0)


class State(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    DECIDED = "decided"
    # Nothing is ridden: there is a bye, both knights have withdrawn, or no decider is needed.
    SKIPPED = "skipped"


class Fixture(NamedTuple):
    """A match as it stands. A seed is None while it is unknown."""

    match: Match
    seeds: tuple[int | None, int | None]
    state: State
    winner: int | None = None
    loser: int | None = None


def fixtures(
    matches: Sequence[Match], results: Mapping[str, Result], withdrawn: Collection[int] = ()
) -> dict[str, Fixture]:
    found: dict[str, Fixture] = {}

    def seed_from(source: Source) -> int | None:
        if not isinstance(source, Feed):
            return source
        return found[source.key].loser if source.takes_loser else found[source.key].winner

    for match in matches:
        seeds = seed_from(match.sources[0]), seed_from(match.sources[1])
        if match.key == DECIDER and _needs_no_decider(found[FINAL]):
            found[match.key] = Fixture(match, (BYE, BYE), State.SKIPPED, found[FINAL].winner, BYE)
        else:
            found[match.key] = _fixture(match, seeds, results.get(match.key), withdrawn)
    return found


def _fixture(
    match: Match,
    seeds: tuple[int | None, int | None],
    result: Result | None,
    withdrawn: Collection[int],
) -> Fixture:
    first, second = seeds
    if BYE in seeds:
        return Fixture(match, seeds, State.SKIPPED, second if first == BYE else first, BYE)
    if None in seeds:
        return Fixture(match, seeds, State.WAITING)
    if result and result.winner is None:
        return Fixture(match, seeds, State.DECIDED)
    if result and result.winner is not None:
        return Fixture(match, seeds, State.DECIDED, seeds[result.winner], seeds[1 - result.winner])
    if first in withdrawn and second in withdrawn:  # T6
        return Fixture(match, seeds, State.SKIPPED, BYE, BYE)
    return Fixture(match, seeds, State.READY)


def _needs_no_decider(final: Fixture) -> bool:
    """T3: only if the unbeaten finalist loses."""
    return final.state == State.SKIPPED or (
        final.state == State.DECIDED and final.winner == final.seeds[0]
    )


def is_finished(found: Mapping[str, Fixture]) -> bool:
    return all(fixture.state in (State.DECIDED, State.SKIPPED) for fixture in found.values())


def dependents(matches: Sequence[Match], key: str) -> set[str]:
    """T7: every match whose knights could change if this one's result did."""
    found = {key}
    for match in matches:
        if any(isinstance(source, Feed) and source.key in found for source in match.sources):
            found.add(match.key)
    return found - {key}

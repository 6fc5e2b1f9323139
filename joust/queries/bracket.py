"""A draw laid out for a page: sections, of columns, of boxes."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from joust.models import Entrant, Joust
from joust.queries.draws import Draw, Ridden
from joust.rules.brackets import BYE, DECIDER, LOSERS, MAIN, THIRD, Feed, Source
from joust.rules.progress import Fixture, State, fixtures

# A round robin of twelve. A larger one's live page has only the rounds in play.
MOST_BOXES = 66
ROUNDS_IN_PLAY = 3


class Line(NamedTuple):
    """One of the two lines of a box."""

    entrant: Entrant | None
    text: str = ""
    points: int | str = ""
    has_won: bool = False
    has_lost: bool = False


@dataclass(frozen=True)
class Box:
    key: str
    # Only matches that can be ridden have a number.
    number: int | None
    lines: list[Line]
    joust: Ridden | None
    is_empty: bool
    # Whether a box to its left leads to it.
    is_fed: bool


class Column(NamedTuple):
    label: str
    boxes: list[Box]
    # How it leads to the next column: "pairs", "straight" or "".
    joins: str


def rounds_in_play(draw: Draw) -> set[int] | None:
    """Of the rounds that are ridden for points: those around the first that is unfinished, and any
    with a joust riding. None means all.
    """
    league = [one for one in draw.fixtures.values() if one.match.is_for_points]
    if len(league) <= MOST_BOXES:
        return None
    if draw.drawn_for_knockout:
        return set()
    last = league[-1].match.round
    unfinished = (one.match.round for one in league if one.state == State.READY)
    first = max(1, min(next(unfinished, last) - 1, last - ROUNDS_IN_PLAY + 1))
    riding = (one.match for one in draw.jousts.values() if one.status == Joust.Status.RIDING)
    return {
        *range(first, first + ROUNDS_IN_PLAY),
        *(draw.fixtures[key].match.round for key in riding),
    }


def is_a_tree(draw: Draw, section: str) -> bool:
    return draw.tournament.has_a_bracket and section not in draw.group_tables


def sections_of(draw: Draw, only: Container[int] | None = None) -> list[tuple[str, list[Column]]]:
    """`only` holds the numbers of the rounds for points to lay out, if not all."""
    # With no results, the only byes are those that the size of the field makes.
    planned = fixtures(draw.matches, {})
    ridden = (key for key, fixture in planned.items() if fixture.state != State.SKIPPED)
    numbers = {key: number for number, key in enumerate(ridden, start=1)}
    sections = []
    for section in (MAIN, LOSERS, THIRD, *draw.group_tables):
        shown = [
            fixture
            for fixture in draw.fixtures.values()
            if fixture.match.section == section
            and (only is None or fixture.match.round in only or not fixture.match.is_for_points)
            and not (fixture.match.key == DECIDER and fixture.state == State.SKIPPED)
        ]
        rounds = [
            (label, [_box(draw, fixture, numbers) for fixture in group])
            for label, group in groupby(shown, lambda fixture: fixture.match.label)
        ]
        following = [len(boxes) for _, boxes in rounds[1:]] + [0]
        columns = [
            Column(
                label, boxes, "" if not after else "straight" if after == len(boxes) else "pairs"
            )
            for (label, boxes), after in zip(rounds, following, strict=False)
        ]
        if columns:
            sections.append((section, columns))
    return sections


def _box(draw: Draw, fixture: Fixture, numbers: dict[str, int]) -> Box:
    match, joust = fixture.match, draw.jousts.get(fixture.match.key)
    points: tuple[int | str, ...] = ("", "")
    if joust and joust.yielded:
        points = ("", "yielded") if joust.winning_side == 0 else ("yielded", "")
    elif joust and joust.status in (Joust.Status.RIDING, Joust.Status.FINISHED):
        points = (joust.first_points, joust.second_points)
    elif joust and joust.status == Joust.Status.WALKOVER:
        points = ("w/o", "") if joust.winning_side == 0 else ("", "w/o")
    is_decided = fixture.state == State.DECIDED
    lines = [
        Line(
            draw.entrant(seed),
            "bye" if seed == BYE else "" if seed else _whence(draw, source, numbers),
            points[side],
            has_won=is_decided and seed == fixture.winner,
            has_lost=is_decided and seed == fixture.loser,
        )
        for side, (seed, source) in enumerate(zip(fixture.seeds, match.sources, strict=True))
    ]
    if match.key == DECIDER and fixture.state == State.WAITING:
        lines = [Line(None, "Only if the unbeaten"), Line(None, "finalist loses")]
    feeders = [draw.fixtures[one.key] for one in match.sources if isinstance(one, Feed)]
    is_fed = any(one.match.section == match.section and not _is_void(one) for one in feeders)
    return Box(match.key, numbers.get(match.key), lines, joust, _is_void(fixture), is_fed)


def _is_void(fixture: Fixture) -> bool:
    return fixture.seeds == (BYE, BYE)


def _whence(draw: Draw, source: Source, numbers: dict[str, int]) -> str:
    """Names the joust that an unknown knight will come from, looking through any byes."""
    assert isinstance(source, Feed)
    feeder = draw.fixtures[source.key]
    if feeder.state == State.SKIPPED:
        return _whence(draw, feeder.match.sources[feeder.seeds.index(None)], numbers)
    return f"{'Loser' if source.takes_loser else 'Winner'} of joust {numbers[source.key]}"

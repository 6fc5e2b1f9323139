from typing import TypedDict

from campaigns.api import read
from campaigns.moves import Found
from joust.models import Tournament
from joust.queries.bracket import Box, Line, sections_of
from joust.queries.draws import Draw, draw_of, entrants_of
from joust.queries.standings import tables_of
from joust.rules.brackets import MAIN
from joust.rules.standings import Standing
from joust.views.finders import TOURNAMENT


class BracketLine(TypedDict):
    knight: int | None
    text: str
    has_won: bool


class BracketMatch(TypedDict):
    key: str
    number: int | None
    joust: int | None
    lines: list[BracketLine]


class BracketRound(TypedDict):
    section: str
    label: str
    matches: list[BracketMatch]


class Bracket(TypedDict):
    rounds: list[BracketRound]


def _line(line: Line) -> BracketLine:
    knight = line.entrant.knight if line.entrant else None
    return BracketLine(
        knight=knight.pk if knight else None,
        text=knight.name if knight else line.text,
        has_won=line.has_won,
    )


def _match(box: Box) -> BracketMatch:
    return BracketMatch(
        key=box.key,
        number=box.number,
        joust=box.joust.pk if box.joust else None,
        lines=[_line(line) for line in box.lines],
    )


@read(TOURNAMENT / "bracket")
def bracket(at: Found[Tournament]) -> Bracket:
    """Every round's matches. Before the start, it is the draw that the present seeds would give.

    A line's `text` is a knight's name, "bye", or where its knight will come from.
    """
    return Bracket(
        rounds=[
            BracketRound(section=section, label=label, matches=[_match(box) for box in boxes])
            for section, columns in sections_of(draw_of(at.row, entrants_of(at.row)))
            for label, boxes, _ in columns
        ]
    )


class StandingRow(TypedDict):
    knight: int
    name: str
    seed: int
    place: int | None
    withdrawn: bool
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    points: int | None
    tie_settled_by: str
    byes: int
    opponents_points: int


def _row(draw: Draw, one: Standing, *, has_points: bool) -> StandingRow:
    entrant = draw.entrants[one.seed - 1]
    return StandingRow(
        knight=entrant.knight_id,
        name=entrant.knight.name,
        seed=one.seed,
        place=one.place,
        withdrawn=entrant.withdrawn,
        won=one.wins,
        drawn=one.draws,
        lost=one.losses,
        scored=one.scored,
        conceded=one.conceded,
        points=one.points if has_points else None,
        tie_settled_by=one.decided_by,
        byes=one.byes,
        opponents_points=one.opposition,
    )


class StageData(TypedDict):
    name: str
    jousts: list[int]
    table: list[StandingRow]


def stages_of(draw: Draw) -> list[StageData]:
    """Each table with its jousts, and then any knockout, which has none."""

    def jousts(section: str) -> list[int]:
        """With no section, the knockout's."""
        keys = (one.key for one in draw.matches if section == one.section * one.is_for_points)
        return [draw.jousts[key].pk for key in keys if key in draw.jousts]

    if draw.tournament.takes_entries:
        return []
    stages = [
        StageData(
            name=group or draw.plan.form.label,
            jousts=jousts(group or MAIN),
            table=[_row(draw, one, has_points=True) for one, *_ in rows],
        )
        for group, rows in tables_of(draw)
    ]
    if draw.tournament.has_a_bracket:
        stages.append(StageData(name="Knockout", jousts=jousts(""), table=[]))
    return stages


class Standings(TypedDict):
    standings: list[StandingRow]


@read(TOURNAMENT / "standings")
def standings(at: Found[Tournament]) -> Standings:
    """The standings, from the start. With a knockout, there are no `points`, and places only at
    the end. Each group's own table is among the tournament's `stages`.
    """
    draw = draw_of(at.row, entrants_of(at.row))
    rows = [] if at.row.takes_entries else draw.standings
    return Standings(
        standings=[_row(draw, one, has_points=not at.row.has_a_bracket) for one in rows]
    )

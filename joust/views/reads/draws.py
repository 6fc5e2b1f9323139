from typing import TypedDict

from campaigns.api import read
from campaigns.moves import Found
from joust.models import Tournament
from joust.queries.bracket import Box, Line, sections_of
from joust.queries.draws import draw_of, entrants_of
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


@read("tournaments/<int:pk>/bracket/", on=TOURNAMENT)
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


class Standings(TypedDict):
    standings: list[StandingRow]


@read("tournaments/<int:pk>/standings/", on=TOURNAMENT)
def standings(at: Found[Tournament]) -> Standings:
    """The standings, from the start. A knockout has no `points`, and places only at its end."""
    draw = draw_of(at.row, entrants_of(at.row))
    return Standings(
        standings=[
            StandingRow(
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
                points=None if at.row.is_knockout else one.points,
                tie_settled_by=one.decided_by,
            )
            for one in ([] if at.row.takes_entries else draw.standings)
            for entrant in [draw.entrants[one.seed - 1]]
        ]
    )

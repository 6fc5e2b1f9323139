"""A tournament's standings: as tables for a page, and as a spreadsheet has them."""

from collections.abc import Iterator
from typing import NamedTuple

from joust.models import Entrant, Tournament
from joust.queries.draws import Draw, draw_of, entrants_of
from joust.rules.brackets import Format
from joust.rules.standings import Standing


class Table(NamedTuple):
    # Empty for the only one.
    group: str
    # With whether each goes on to the knockout.
    rows: list[tuple[Standing, Entrant, bool]]


def tables_of(draw: Draw) -> list[Table]:
    """Those that are kept by points."""
    if draw.tournament.is_knockout or not draw.matches:
        return []
    through = draw.going_through if draw.results or draw.drawn_for_knockout else set()
    return [
        Table(name, [(one, draw.entrants[one.seed - 1], one.seed in through) for one in table])
        for name, table in (draw.group_tables or {"": draw.standings}).items()
    ]


_MORE_HEADINGS = {
    Format.ROUND_ROBIN: ["Points", "Tie settled by"],
    Format.SWISS: ["Points", "Tie settled by", "Byes", "Opponents' points"],
    Format.GROUPS: ["Points", "Tie settled by", "Group", "Place in group", "Went on"],
}


def standings_rows(tournament: Tournament) -> Iterator[list[object]]:
    """With groups, the record is of both stages, and the points are those in the group."""
    draw = draw_of(tournament, entrants_of(tournament))
    more = _MORE_HEADINGS.get(draw.plan.form, [])
    headings = "Place Knight Rank Seed Won Drawn Lost Scored Conceded Withdrew"
    yield [*headings.split(), *more]
    tabled = {one.seed: (table.group, one) for table in tables_of(draw) for one, *_ in table.rows}
    for one in draw.standings if draw.matches else ():
        entrant = draw.entrants[one.seed - 1]
        group, row = tabled.get(one.seed, ("", one))
        went_on = _yes(one.seed in draw.drawn_for_knockout)
        last = [group, row.place, went_on] if group else [row.byes, row.opposition]
        yield [
            *(one.place, entrant.knight.name, entrant.knight.get_rank_display(), one.seed),
            *(one.wins, one.draws, one.losses, one.scored, one.conceded, _yes(entrant.withdrawn)),
            *[row.points, row.decided_by, *last][: len(more)],
        ]


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"

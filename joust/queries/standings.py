"""A tournament's standings, as a spreadsheet has them."""

from collections.abc import Iterator

from joust.models import Tournament
from joust.queries.draws import draw_of, entrants_of


def standings_rows(tournament: Tournament) -> Iterator[list[object]]:
    draw = draw_of(tournament, entrants_of(tournament))
    league = slice(0 if tournament.is_knockout else None)
    headings = "Place Knight Rank Seed Won Drawn Lost Scored Conceded Withdrew"
    yield [*headings.split(), *["Points", "Tie settled by"][league]]
    for one in draw.standings if draw.matches else ():
        entrant = draw.entrants[one.seed - 1]
        yield [
            *(one.place, entrant.knight.name, entrant.knight.get_rank_display(), one.seed),
            *(one.wins, one.draws, one.losses, one.scored, one.conceded),
            "yes" if entrant.withdrawn else "no",
            *[one.points, one.decided_by][league],
        ]

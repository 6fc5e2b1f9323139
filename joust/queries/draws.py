"""A tournament's rows, put to the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.compiled import Compiled
from joust.models import Entrant, Joust, Tournament
from joust.models.jousts import STANDING
from joust.rules import standings
from joust.rules.brackets import Match, draw
from joust.rules.progress import Fixture, Result, State, fixtures, is_finished


class Ridden(NamedTuple):
    """As much of a joust as a draw needs."""

    pk: int
    match: str
    status: str
    winning_side: int | None
    first_points: int
    second_points: int
    yielded: bool = False

    @property
    def result(self) -> Result | None:
        if self.status not in (Joust.Status.FINISHED, Joust.Status.WALKOVER):
            return None
        return Result(self.winning_side, (self.first_points, self.second_points))


@dataclass
class Draw:
    tournament: Tournament
    entrants: Sequence[Entrant]
    jousts: dict[str, Ridden]

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        if len(self.entrants) < 2:
            return ()
        return draw(self.tournament.format, len(self.entrants), self.tournament.third_place)

    @cached_property
    def results(self) -> dict[str, Result]:
        return {key: result for key, joust in self.jousts.items() if (result := joust.result)}

    @cached_property
    def withdrawn(self) -> set[int]:
        return {entrant.seed for entrant in self.entrants if entrant.withdrawn}

    @cached_property
    def fixtures(self) -> dict[str, Fixture]:
        return fixtures(self.matches, self.results, self.withdrawn)

    @property
    def is_finished(self) -> bool:
        return is_finished(self.fixtures)

    @cached_property
    def standings(self) -> list[standings.Standing]:
        play = len(self.entrants), self.fixtures, self.results
        if self.tournament.is_knockout:
            return standings.knockout_standings(*play)
        table = standings.round_robin_standings(*play, self.withdrawn)
        if all(self.entrants[one.seed - 1].place in (None, one.place) for one in table):
            return table
        # T4: the places that 0.1.0 recorded stand, and it took no account of withdrawals.
        return standings.round_robin_standings(*play)

    def entrant(self, seed: int | None) -> Entrant | None:
        return self.entrants[seed - 1] if seed else None

    def unopened(self) -> Iterable[Fixture]:
        """Matches whose two knights are known, and that have no joust yet."""
        ready = (one for one in self.fixtures.values() if one.state == State.READY)
        return [fixture for fixture in ready if fixture.match.key not in self.jousts]

    def in_status(self, status: str) -> list[int]:
        """The ids of such jousts, in the order of play."""
        held = (self.jousts.get(match.key) for match in self.matches)
        return [joust.pk for joust in held if joust and joust.status == status]


def entrants_of(tournament: Tournament) -> list[Entrant]:
    return list(tournament.entrants.select_related("knight__character", "knight__rider"))


@Compiled
def _ridden_in(tournament_id: int) -> QuerySet[Any, tuple[Any, ...]]:
    return Joust.objects.filter(STANDING, tournament=tournament_id).values_list(*Ridden._fields)


def draw_of(tournament: Tournament, entrants: Sequence[Entrant] | None = None) -> Draw:
    rows = map(Ridden._make, _ridden_in(tournament.pk))
    entrants = list(tournament.entrants.all()) if entrants is None else entrants
    return Draw(tournament, entrants, {joust.match: joust for joust in rows})


def next_in_order(tournament: Tournament) -> int | None:
    """The id of the first joust in the order of play that has yet to be dealt."""
    pending = tournament.jousts.filter(status=Joust.Status.PENDING)
    if not (ids := dict(pending.values_list("match", "pk"))):
        return None
    matches = draw(tournament.format, tournament.entrants.count(), tournament.third_place)
    return next(ids[match.key] for match in matches if match.key in ids)

"""A tournament's rows, put to the rules."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.compiled import Compiled
from joust.models import Entrant, Joust, Tournament
from joust.models.jousts import STANDING
from joust.rules import groups, standings
from joust.rules.brackets import Format, Match, Pairing, draw, snake
from joust.rules.plans import Plan
from joust.rules.progress import Fixture, Result, State, dependents, fixtures, is_finished
from joust.rules.swiss import Position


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
    def plan(self) -> Plan:
        return self.tournament.plan(len(self.entrants))

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        return matches_of(self.tournament, self.plan)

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
    def is_due_a_pairing(self) -> bool:
        """T9, T10: all that is known has been ridden, and there is more to come."""
        paired = len(self.tournament.pairings)
        if self.plan.form == Format.SWISS:
            is_more = paired < self.plan.rounds and len(self.entrants) - len(self.withdrawn) > 1
        else:
            is_more = self.plan.form == Format.GROUPS and not paired
        return is_more and is_finished(self.fixtures)

    @property
    def is_finished(self) -> bool:
        return is_finished(self.fixtures) and not self.is_due_a_pairing

    @property
    def position(self) -> Position:
        staying = (one for one in self.standings if one.seed not in self.withdrawn)
        return Position(
            tuple((one.seed, one.points) for one in staying), _pairings(self.tournament)
        )

    @cached_property
    def group_tables(self) -> dict[str, list[standings.Standing]]:
        if self.plan.form != Format.GROUPS or not self.matches:
            return {}
        sections = defaultdict[str, dict[str, Fixture]](dict)
        for key, fixture in self.fixtures.items():
            sections[fixture.match.section][key] = fixture
        tables = {}
        for name, seeds in snake(len(self.entrants), self.plan.groups).items():
            # Once the knockout is drawn, leaving it changes no group's table.
            gone = self.withdrawn - self.drawn_for_knockout
            tables[name] = standings.group_standings(seeds, sections[name], self.results, gone)
        return tables

    @cached_property
    def drawn_for_knockout(self) -> set[int]:
        drawn = self.tournament.pairings if self.plan.form == Format.GROUPS else []
        return {seed for pairing in drawn for pair in pairing for seed in pair if seed}

    @property
    def going_through(self) -> set[int]:
        """From the groups, or as their tables now stand."""
        standing = groups.qualifiers(self.group_tables, self.plan.advance, self.withdrawn)
        return self.drawn_for_knockout or set(standing)

    def round_of(self, key: str) -> set[str]:
        """The matches of its round. That of a group takes in the other groups'."""
        match = self.fixtures[key].match
        if match.is_for_points:
            return {
                one.key for one in self.matches if one.is_for_points and one.round == match.round
            }
        return {one.key for one in self.matches if one.label == match.label and one.stage}

    def following(self, key: str) -> tuple[set[str], int]:
        """T7, T9: the matches that depend on this one's result, and how many pairings do not."""
        match, kept = self.fixtures[key].match, len(self.tournament.pairings)
        if self.plan.form == Format.SWISS:
            return {one.key for one in self.matches if one.round > match.round}, match.round
        if self.plan.form == Format.GROUPS and match.is_for_points:
            return {one.key for one in self.matches if not one.is_for_points}, 0
        return dependents(self.matches, key), kept

    @cached_property
    def standings(self) -> list[standings.Standing]:
        play = len(self.entrants), self.fixtures, self.results
        if self.tournament.is_knockout:
            return standings.knockout_standings(*play)
        if self.plan.form == Format.SWISS:
            return standings.swiss_standings(*play, self.withdrawn)
        if self.plan.form == Format.GROUPS:
            tables = self.group_tables
            return groups.overall_standings(tables, *play[1:], self.withdrawn, self.is_finished)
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


def _pairings(tournament: Tournament) -> tuple[Pairing, ...]:
    return tuple(tuple((a, b) for a, b in pairing) for pairing in tournament.pairings)


def matches_of(tournament: Tournament, plan: Plan) -> tuple[Match, ...]:
    """A field that could not start has none."""
    if plan.bar:
        return ()
    return draw(plan.form, plan.knights, plan.third_place, plan.groups, _pairings(tournament))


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
    matches = matches_of(tournament, tournament.plan(tournament.entrants.count()))
    return next(ids[match.key] for match in matches if match.key in ids)

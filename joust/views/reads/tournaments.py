from typing import TypedDict

from campaigns.api import listing, moves_on, read
from campaigns.models import Campaign
from campaigns.moves import CAMPAIGN, Found
from joust.models import Entrant, HouseScoring, Tournament
from joust.models.jousts import STANDING
from joust.queries.draws import draw_of, entrants_of
from joust.queries.tournaments import hand_in, in_the_lists, tournaments_in
from joust.rules.brackets import Format
from joust.views.finders import ENTRANT, TOURNAMENT
from joust.views.reads.draws import StageData, stages_of
from joust.views.reads.jousts import (
    JoustSummary,
    OwnHand,
    ScoringData,
    joust_summary,
    own_hand,
    scoring_data,
)


class TournamentSummary(TypedDict):
    id: int
    version: int
    name: str
    format: str
    status: str
    champion: int | None


class SeededKnight(TypedDict):
    id: int
    name: str
    seed: int
    withdrawn: bool
    place: int | None


class TournamentData(TournamentSummary):
    knights: list[SeededKnight]
    jousts: list[JoustSummary]
    stages: list[StageData]
    rounds: int | None
    groups: int | None
    advance: int | None
    scoring: ScoringData


def _summary(row: Tournament) -> TournamentSummary:
    return TournamentSummary(
        id=row.pk,
        version=row.version,
        name=row.name,
        format=row.format,
        status=row.status,
        champion=row.champion_id,
    )


def _seeded(row: Entrant) -> SeededKnight:
    return SeededKnight(
        id=row.knight_id,
        name=row.knight.name,
        seed=row.seed,
        withdrawn=row.withdrawn,
        place=row.place,
    )


def tournament_data(row: Tournament) -> TournamentData:
    standing = row.jousts.filter(STANDING).defer("deal").order_by("pk")
    draw = draw_of(row, entrants_of(row))
    has_groups = row.format == Format.GROUPS
    return TournamentData(
        **_summary(row),
        stages=stages_of(draw),
        rounds=draw.plan.rounds if row.is_swiss else None,
        groups=draw.plan.groups if has_groups else None,
        advance=draw.plan.advance if has_groups else None,
        scoring=scoring_data(HouseScoring.of(row.campaign) if row.takes_entries else row),
        knights=[_seeded(one) for one in draw.entrants],
        jousts=[joust_summary(one) for one in standing],
    )


class ListedTournament(TournamentSummary):
    knight_count: int
    moves: dict[str, str]


@listing(CAMPAIGN / "tournaments", rows=lambda at: tournaments_in(at.viewer))
def tournaments(at: Found[Campaign], row: Tournament) -> ListedTournament:
    """A campaign's tournaments, newest first."""
    moves = moves_on(at, TOURNAMENT, row)
    return ListedTournament(**_summary(row), knight_count=row.knight_count, moves=moves)


class TournamentDetail(TournamentData):
    way: str
    seeding: str
    third_place: bool
    invitational: bool
    clock: int | None
    pace: int | None
    current_joust: int | None
    next_joust: int | None
    hand: OwnHand | None
    moves: dict[str, str]


@read(TOURNAMENT)
def tournament(at: Found[Tournament]) -> TournamentDetail:
    """A tournament, with its terms, field and jousts. `hand` is your own, while you ride in it."""
    row = at.row
    current, upcoming = in_the_lists(draw_of(row))
    return TournamentDetail(
        **tournament_data(row),
        way=row.way,
        seeding=row.seeding,
        third_place=row.third_place,
        invitational=not row.players_may_enter,
        clock=row.clock,
        pace=row.pace,
        current_joust=current.pk if current else None,
        next_joust=upcoming.pk if upcoming else None,
        hand=own_hand(hand_in(at.viewer, row)),
        moves=moves_on(at, TOURNAMENT, row),
    )


class ListedEntrant(TypedDict):
    id: int
    knight: SeededKnight
    moves: dict[str, str]


@listing(TOURNAMENT / "entries", rows=lambda at: entrants_of(at.row))
def entrants(at: Found[Tournament], row: Entrant) -> ListedEntrant:
    """A tournament's field, by seed, with the moves on each entry."""
    return ListedEntrant(id=row.pk, knight=_seeded(row), moves=moves_on(at, ENTRANT, row))

from typing import Any, TypedDict

from django.db.models import Q, QuerySet

from campaigns.api import listing, moves_on, read
from campaigns.heraldry import Arms
from campaigns.moves import CAMPAIGN, Found
from joust import access
from joust.models import Joust, Knight
from joust.queries.knights import record_of
from joust.views.finders import KNIGHT
from joust.views.reads.jousts import ListedJoust, jousts, jousts_to_list


class KnightSummary(TypedDict):
    id: int
    name: str
    rank: str
    arms: str


def knight_summary(row: Knight) -> KnightSummary:
    return KnightSummary(id=row.pk, name=row.name, rank=row.rank, arms=row.arms)


class ListedKnight(KnightSummary):
    character: int | None
    rider: int | None
    moves: dict[str, str]


@listing(CAMPAIGN / "knights", rows=lambda at: access.knights_in_full().filter(campaign=at.row))
def knights(at: Found[Any], row: Knight) -> ListedKnight:
    """A campaign's knights, by name. The site rides one who has no `rider`."""
    return ListedKnight(
        **knight_summary(row),
        character=row.character_id,
        rider=row.rider_id,
        moves=moves_on(at, KNIGHT, row),
    )


class Honour(TypedDict):
    tournament: int
    name: str
    place: int


class KnightDetail(ListedKnight):
    arms_fields: dict[str, str]
    won: int
    drawn: int
    lost: int
    horses_won: int
    horses_lost: int
    honours: list[Honour]


@read(KNIGHT)
def knight(at: Found[Knight]) -> KnightDetail:
    """A knight and their record. `arms_fields` are their arms as an edit takes them."""
    record = record_of(at.row)
    return KnightDetail(
        **knights(at, at.row),
        arms_fields=Arms.from_code(at.row.arms)._asdict(),
        won=record["won"],
        drawn=record["drawn"],
        lost=record["lost"],
        horses_won=record["horses_won"],
        horses_lost=record["horses_lost"],
        honours=[
            Honour(tournament=one.tournament_id, name=one.tournament.name, place=one.place)
            for one in record["honours"]
        ],
    )


def _ridden(at: Found[Knight]) -> QuerySet[Joust]:
    return jousts_to_list(at).filter(Q(first=at.row) | Q(second=at.row))


@listing(KNIGHT / "jousts", rows=_ridden)
def knight_jousts(at: Found[Knight], row: Joust) -> ListedJoust:
    """A knight's jousts, newest first."""
    return jousts(at, row)

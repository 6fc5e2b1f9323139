from datetime import datetime
from typing import Any, TypedDict

from django.db.models import QuerySet

from campaigns.api import listing, moves_on, read
from campaigns.api.reading import number_in
from campaigns.models import Campaign
from campaigns.moves import CAMPAIGN, Found
from joust import access
from joust.models import HouseScoring, Joust
from joust.models.scoring import Scored
from joust.queries.purses import offers_wagers
from joust.queries.stage import Side, hand_of, stage_of
from joust.views.finders import JOUST


class JoustSummary(TypedDict):
    id: int
    round: str
    knights: list[int]
    status: str
    points: list[int]
    winner: int | None
    yielded: bool
    declined: bool


class TurnedPass(TypedDict):
    cards: list[str]
    late: list[int]
    points: list[int]


class ScoringData(TypedDict):
    lance: int
    unhorse: int
    helmet: int
    unhorsing_ends: bool


def scoring_data(row: Scored) -> ScoringData:
    return ScoringData(
        lance=row.lance, unhorse=row.unhorse, helmet=row.helmet, unhorsing_ends=row.unhorsing_ends
    )


@read(CAMPAIGN / "scoring")
def scoring(at: Found[Campaign]) -> ScoringData:
    """The scoring that a campaign's next joust or tournament will have."""
    return scoring_data(HouseScoring.of(at.row))


class JoustData(JoustSummary):
    scoring: ScoringData
    version: int
    way: str
    tournament: int | None
    passes: list[TurnedPass]


def joust_summary(row: Joust) -> JoustSummary:
    return JoustSummary(
        id=row.pk,
        round=row.label,
        knights=list(row.knight_ids),
        status=row.status,
        points=[row.first_points, row.second_points],
        winner=row.winner_id,
        yielded=row.yielded,
        declined=row.declining_side is not None,
    )


def joust_data(row: Joust) -> JoustData:
    passes = [
        TurnedPass(cards=one["cards"], late=one["late"], points=[*row.scoring.points(outcome)])
        for one, outcome in zip(row.passes, row.outcomes, strict=True)
    ]
    return JoustData(
        **joust_summary(row),
        scoring=scoring_data(row),
        version=row.version,
        way=row.way,
        tournament=row.tournament_id,
        passes=passes,
    )


class ListedJoust(JoustSummary):
    tournament: int | None
    riders: list[int | None]
    annul_reason: str
    moves: dict[str, str]


def jousts_to_list(at: Found[Any]) -> QuerySet[Joust]:
    own = access.jousts_in_full().filter(campaign=at.campaign)
    return own.exclude(status=Joust.Status.CANCELLED).order_by("-pk")


def _chosen_jousts(at: Found[Campaign]) -> QuerySet[Joust]:
    rows, chosen = jousts_to_list(at), number_in(at, "tournament")
    return rows if chosen is None else rows.filter(tournament=chosen or None)


@listing(
    CAMPAIGN / "jousts",
    rows=_chosen_jousts,
    takes={"tournament": "An id, or 0 for the friendlies."},
)
def jousts(at: Found[Any], row: Joust) -> ListedJoust:
    """A campaign's jousts, newest first, less any that were called off."""
    return ListedJoust(
        **joust_summary(row),
        tournament=row.tournament_id,
        riders=list(row.rider_ids),
        annul_reason=row.annul_reason,
        moves=moves_on(at, JOUST, row),
    )


class OwnHand(TypedDict):
    joust: int
    knight: int
    pass_number: int
    cards: list[str]
    discards: list[str]
    chosen: str | None
    can_choose: bool


def own_hand(hand: dict[str, Any] | None) -> OwnHand | None:
    if hand is None:
        return None
    return OwnHand(
        joust=hand["joust"].pk,
        knight=hand["knight"].pk,
        pass_number=hand["pass_number"],
        cards=hand["cards"],
        discards=hand["discards"],
        chosen=hand["chosen"],
        can_choose=hand["can_choose"],
    )


class JoustSide(TypedDict):
    knight: int
    name: str
    rank: str
    rider: int | None
    chance: float
    multiple: float
    is_choosing: bool
    won_a_horse: bool
    dealt: list[str]
    discarded: list[str]


def _side(row: Joust, side: Side) -> JoustSide:
    return JoustSide(
        knight=side.knight.pk,
        name=side.knight.name,
        rank=side.rank,
        rider=row.rider_ids[side.number],
        chance=float(side.chance),
        multiple=float(side.multiple),
        is_choosing=side.number in row.waiting_sides,
        won_a_horse=side.won_a_horse,
        dealt=side.hand,
        discarded=side.discards,
    )


class JoustDetail(JoustData):
    knockout: bool
    sides: list[JoustSide]
    herald: list[str]
    awaiting: list[int]
    takes_bets: bool
    due_at: datetime | None
    annul_reason: str
    hand: OwnHand | None
    moves: dict[str, str]


@read(JOUST)
def joust(at: Found[Joust]) -> JoustDetail:
    """A joust, with each side's odds. `hand` is your own, while you ride in it.

    What each side was `dealt` and `discarded` is empty until the joust has ended.
    """
    row, stage = at.row, stage_of(at.row)
    return JoustDetail(
        **joust_data(row),
        knockout=row.knockout,
        sides=[_side(row, side) for side in stage.sides],
        herald=[one.herald for one in stage.ridden],
        awaiting=row.awaiting if row.status == Joust.Status.CHALLENGED else [],
        takes_bets=row.takes_bets and offers_wagers(at.viewer),
        due_at=row.due_at,
        annul_reason=row.annul_reason,
        hand=own_hand(hand_of(at.viewer, row)),
        moves=moves_on(at, JOUST, row),
    )

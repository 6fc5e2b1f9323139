"""A joust as it is shown. Templates get cards only from here, so J13 is kept in one place."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.compiled import Compiled
from campaigns.models import User, unshown
from joust import access
from joust.models import Bet, Joust, Knight
from joust.queries.purses import purse, takes_wagers
from joust.rules.cards import PIPS, RANKS, SUITS, card_name
from joust.rules.hands import Rank, Way, by_strength
from joust.rules.herald import cry
from joust.rules.passes import OURS, PASSES, Blow, Outcome, Scoring, score_pass

FACE_DOWN = "back"
_DEEDS = {
    Blow.BOTH_HELMETS: "Both helmets · {} each",
    Blow.HELMET: "Helmet · {}",
    Blow.UNHORSING: "Unhorses · {}",
    Blow.SEAT_KEPT: "Lance · {}",
    Blow.LANCE: "Lance · {}",
    Blow.MISS: "Both miss",
    Blow.GLANCE: "Glancing",
}


class Side(NamedTuple):
    number: int
    knight: Knight
    rank: Rank
    rider: User | None
    points: int
    chance: Fraction
    has_won: bool
    won_a_horse: bool
    # The whole deal, once the joust has ended.
    hand: list[str]
    discards: list[str]

    @property
    def per_cent(self) -> int:
        return round(self.chance * 100)

    @property
    def multiple(self) -> str:
        return f"{int(100 / self.chance) / 100:.2f}"


@dataclass(frozen=True)
class ShownPass:
    number: int
    # A code, FACE_DOWN, or "" for an empty place.
    cards: tuple[str, ...] = ("", "")
    outcome: Outcome | None = None
    herald: str = ""
    late: tuple[Knight, ...] = ()
    is_current: bool = False
    scoring: Scoring = OURS

    @property
    def deed(self) -> str:
        blow = self.outcome and self.outcome.blow
        return _DEEDS[blow].format(self.scoring.worth(blow)) if blow else ""


@dataclass(frozen=True)
class Stage:
    joust: Joust
    sides: list[Side]
    passes: list[ShownPass]
    waiting_for: list[Knight]

    @property
    def ridden(self) -> list[ShownPass]:
        return [one for one in self.passes if one.outcome]

    @property
    def last_pass(self) -> ShownPass | None:
        return next(reversed(self.ridden), None)

    @property
    def winner(self) -> Side | None:
        return next((side for side in self.sides if side.has_won), None)


class RealCard(NamedTuple):
    code: str
    name: str
    rank: str
    suit: str
    pip: str
    is_shown: bool


def stage_of(joust: Joust) -> Stage:
    score, riders = joust.score, (joust.first_rider, joust.second_rider)
    is_open = joust.ended_at is not None and bool(joust.deal)
    sides = [
        Side(
            side,
            joust.knights[side],
            Rank(joust.ranks[side]),
            riders[side],
            score.points[side],
            joust.chances[side],
            has_won=joust.winner_id == joust.knight_ids[side],
            won_a_horse=side in score.horses and joust.status != Joust.Status.ANNULLED,
            hand=joust.deal["hands"][side] if is_open else [],
            discards=joust.deal["discards"][side] if is_open else [],
        )
        for side in (0, 1)
    ]
    passes = [_ridden(joust, index) for index in range(len(joust.passes))]
    if joust.status == Joust.Status.RIDING:
        backs = (
            "" if side in joust.waiting_sides or joust.way == Way.REAL else FACE_DOWN
            for side in (0, 1)
        )
        passes.append(ShownPass(len(passes) + 1, tuple(backs), is_current=True))
    passes += [ShownPass(number) for number in range(len(passes) + 1, PASSES + 1)]
    return Stage(joust, sides, passes, [joust.knights[side] for side in joust.waiting_sides])


def hand_of(viewer: Viewer, joust: Joust) -> dict[str, Any] | None:
    """What only this side's rider may see."""
    side = access.side_ridden_by(viewer, joust)
    if side is None or joust.status != Joust.Status.RIDING or joust.way != Way.RANK:
        return None
    if joust.ranks[side] == Rank.NON_FIGHTER or len(joust.passes) >= PASSES:
        return None
    return {
        "joust": joust,
        "knight": joust.knights[side],
        "opponent": joust.knights[1 - side],
        "cards": by_strength(joust.cards_left(side))[::-1],
        "discards": joust.deal["discards"][side],
        "chosen": joust.deal["chosen"][side],
        "can_choose": side in joust.waiting_sides,
        "pass_number": len(joust.passes) + 1,
    }


def controls_of(viewer: Viewer, joust: Joust) -> dict[str, Any]:
    """What this viewer may do to a joust."""
    side = access.side_ridden_by(viewer, joust)
    return {
        "joust": joust,
        "calls": access.calls(viewer, joust),
        "must_accept": viewer.can_play and any(map(viewer.is_user, joust.awaiting)),
        "own_side": side,
        "can_yield": joust.tournament_id is None and (side is not None or viewer.is_gm),
        "deck": _real_deck(joust) if joust.way == Way.REAL else [],
    }


@Compiled
def _bets_on(joust_id: int) -> QuerySet[Bet]:
    bets = Bet.objects.filter(joust=joust_id).select_related("user").defer(*unshown("user"))
    return bets.order_by("pk")


@Compiled
def _own_bets_on(joust_id: int, user_id: int) -> QuerySet[Bet]:
    return Bet.objects.filter(joust=joust_id, user=user_id).order_by("pk")


def _on(joust: Joust, bets: list[Bet]) -> list[Bet]:
    for bet in bets:
        bet.joust = joust
    return bets


def purse_and_bets(viewer: Viewer, joust: Joust | None) -> dict[str, Any]:
    if not (viewer.user and viewer.role):
        return {}
    own = _on(joust, _own_bets_on(joust.pk, viewer.user.pk)) if joust else []
    return {"purse": purse(viewer.campaign, viewer.user), "own_bets": own}


def joust_page(joust: Joust, viewer: Viewer | None = None) -> dict[str, Any]:
    """With no viewer, what everyone sees."""
    context = {
        "topic": joust,
        "joust": joust,
        "stage": stage_of(joust),
        "takes_wagers": takes_wagers(joust.campaign),
        "bets": _on(joust, _bets_on(joust.pk)),
        "awaiting": list(User.objects.filter(pk__in=joust.awaiting).order_by("sort_key")),
    }
    return context | own_share_of_joust(context, viewer) if viewer else context


def own_share_of_joust(shared: Mapping[str, Any], viewer: Viewer) -> dict[str, Any]:
    joust = shared["joust"]
    own = {"viewer": viewer, "hand": hand_of(viewer, joust), "controls": controls_of(viewer, joust)}
    return own | purse_and_bets(viewer, joust)


def _real_deck(joust: Joust) -> list[RealCard]:
    """Suit by suit, for a GM to pick from."""
    shown = joust.shown_since_shuffle
    return [
        RealCard(code, card_name(code), rank, SUITS[suit], PIPS[suit], code in shown)
        for suit in "HSDC"
        for rank in RANKS
        for code in [rank + suit]
    ]


def _ridden(joust: Joust, index: int) -> ShownPass:
    cards = tuple(joust.passes[index]["cards"])
    outcome = score_pass(*cards)
    return ShownPass(
        index + 1,
        cards,
        outcome,
        herald=cry(outcome, (joust.first.name, joust.second.name), turn=joust.pk * 7 + index),
        late=tuple(joust.knights[side] for side in joust.passes[index]["late"]),
        scoring=joust.scoring,
    )

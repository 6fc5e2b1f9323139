"""A tournament's page: its bracket, its standings, and the joust in the lists."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Q

from campaigns.access import Viewer
from joust import access
from joust.models import Bet, Entrant, Joust, Tournament
from joust.queries.draws import Draw, Ridden, draw_of, entrants_of
from joust.queries.knights import knights_in
from joust.queries.purses import takes_wagers
from joust.queries.stage import book_of, controls_of, hand_of, stage_of
from joust.rules.brackets import BYE, DECIDER, LOSERS, MAIN, THIRD, Feed, Source
from joust.rules.progress import Fixture, State, fixtures

BETS_SHOWN = 5


class Line(NamedTuple):
    """One of the two lines of a box."""

    entrant: Entrant | None
    text: str = ""
    points: int | str = ""
    has_won: bool = False
    has_lost: bool = False


@dataclass(frozen=True)
class Box:
    key: str
    # Only matches that can be ridden have a number.
    number: int | None
    lines: list[Line]
    joust: Ridden | None
    is_empty: bool
    # Whether a box to its left leads to it.
    is_fed: bool


class Column(NamedTuple):
    label: str
    boxes: list[Box]
    # How it leads to the next column: "pairs", "straight" or "".
    joins: str


def tournament_page(tournament: Tournament, viewer: Viewer | None = None) -> dict[str, Any]:
    draw = draw_of(tournament, entrants_of(tournament))
    jousts = access.jousts_in_full().filter(tournament=tournament)
    pending = draw.in_status(Joust.Status.PENDING)
    upcoming = jousts.filter(pk=pending[0] if pending else 0).first()
    # The joust that has been riding longest, or else the one that ended last.
    current = (
        jousts.filter(status=Joust.Status.RIDING).order_by("dealt_at").first()
        or jousts.filter(status=Joust.Status.FINISHED).order_by("ended_at").last()
        or upcoming
    )
    context = {
        "topic": tournament,
        "tournament": tournament,
        "entrants": draw.entrants,
        "champion": next(
            (one for one in draw.entrants if one.knight_id == tournament.champion_id), None
        ),
        "stage": current and stage_of(current),
        "upcoming": upcoming and stage_of(upcoming),
        "takes_wagers": takes_wagers(tournament.campaign),
        "sections": _sections(draw),
        "standings": []
        if tournament.takes_entries
        else [(one, draw.entrant(one.seed)) for one in draw.standings],
        "annulled": list(jousts.filter(status=Joust.Status.ANNULLED).order_by("pk")),
    }
    if viewer is None or viewer.user is None:
        return context | {"viewer": viewer}
    ridden = jousts.filter(Q(first_rider=viewer.user) | Q(second_rider=viewer.user))
    hands = [
        hand_of(viewer, one)
        for one in ridden.filter(status=Joust.Status.RIDING).order_by("dealt_at")
    ]
    entered = {entrant.knight_id for entrant in draw.entrants}
    # Bets on the next joust are shown with its odds.
    laid = Bet.objects.filter(joust__tournament=tournament, user=viewer.user).exclude(
        joust=upcoming
    )
    own = {
        "viewer": viewer,
        "hand": max(filter(None, hands), key=lambda hand: hand["can_choose"], default=None),
        "controls": current and controls_of(viewer, current),
        "laid_bets": list(
            laid.select_related("joust__first", "joust__second").order_by("-pk")[:BETS_SHOWN]
        ),
        "own_entrants": [one for one in draw.entrants if access.keeps(viewer, one.knight)],
        "own_knights": [
            knight
            for knight in knights_in(viewer).filter(
                Q(rider=viewer.user) | Q(character__owner=viewer.user)
            )
            if knight.pk not in entered
        ],
    }
    return context | own | book_of(viewer, upcoming)


def _sections(draw: Draw) -> list[tuple[str, list[Column]]]:
    # With no results, the only byes are those that the size of the field makes.
    planned = fixtures(draw.matches, {})
    ridden = (key for key, fixture in planned.items() if fixture.state != State.SKIPPED)
    numbers = {key: number for number, key in enumerate(ridden, start=1)}
    sections = []
    for section in (MAIN, LOSERS, THIRD):
        shown = [
            fixture
            for fixture in draw.fixtures.values()
            if fixture.match.section == section
            and not (fixture.match.key == DECIDER and fixture.state == State.SKIPPED)
        ]
        rounds = [
            (label, [_box(draw, fixture, numbers) for fixture in group])
            for label, group in groupby(shown, lambda fixture: fixture.match.label)
        ]
        following = [len(boxes) for _, boxes in rounds[1:]] + [0]
        columns = [
            Column(
                label, boxes, "" if not after else "straight" if after == len(boxes) else "pairs"
            )
            for (label, boxes), after in zip(rounds, following, strict=False)
        ]
        if columns:
            sections.append((section, columns))
    return sections


def _box(draw: Draw, fixture: Fixture, numbers: dict[str, int]) -> Box:
    match, joust = fixture.match, draw.jousts.get(fixture.match.key)
    points: tuple[int | str, ...] = ("", "")
    if joust and joust.status in (Joust.Status.RIDING, Joust.Status.FINISHED):
        points = (joust.first_points, joust.second_points)
    elif joust and joust.status == Joust.Status.WALKOVER:
        points = ("w/o", "") if joust.winning_side == 0 else ("", "w/o")
    is_decided = fixture.state == State.DECIDED
    lines = [
        Line(
            draw.entrant(seed),
            "bye" if seed == BYE else "" if seed else _whence(draw, source, numbers),
            points[side],
            has_won=is_decided and seed == fixture.winner,
            has_lost=is_decided and seed == fixture.loser,
        )
        for side, (seed, source) in enumerate(zip(fixture.seeds, match.sources, strict=True))
    ]
    if match.key == DECIDER and fixture.state == State.WAITING:
        lines = [Line(None, "Only if the unbeaten"), Line(None, "finalist loses")]
    feeders = [draw.fixtures[one.key] for one in match.sources if isinstance(one, Feed)]
    is_fed = any(one.match.section == match.section and not _is_void(one) for one in feeders)
    return Box(match.key, numbers.get(match.key), lines, joust, _is_void(fixture), is_fed)


def _is_void(fixture: Fixture) -> bool:
    return fixture.seeds == (BYE, BYE)


def _whence(draw: Draw, source: Source, numbers: dict[str, int]) -> str:
    """Names the joust that an unknown knight will come from, looking through any byes."""
    assert isinstance(source, Feed)
    feeder = draw.fixtures[source.key]
    if feeder.state == State.SKIPPED:
        return _whence(draw, feeder.match.sources[feeder.seeds.index(None)], numbers)
    return f"{'Loser' if source.takes_loser else 'Winner'} of joust {numbers[source.key]}"

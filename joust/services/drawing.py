"""Brings a tournament's jousts into line with its draw. Call all but one under the lock."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns import limits
from campaigns.services.announcing import amend_announcements, announce
from campaigns.services.locking import bump, locked
from campaigns.snapshot import snapshot
from joust.models import Entrant, Joust, Knight, Tournament
from joust.queries.draws import Draw, draw_of, next_in_order
from joust.queries.jousts import is_riding
from joust.queries.stands import has_bets, open_stands_of
from joust.rules import swiss
from joust.rules.brackets import Format
from joust.rules.groups import pair_knockout
from joust.rules.passes import Scoring
from joust.rules.progress import Fixture
from joust.rules.standings import champion
from joust.services import ledger, renown

# Between jousts there must be time to read the result and lay a bet.
PASSES_BETWEEN_JOUSTS = 3


def line_up(first: Knight, second: Knight) -> dict[str, Any]:
    """J14: one person never rides both sides, so the site takes the second."""
    return {
        "first": first,
        "second": second,
        "first_rank": first.rank,
        "second_rank": second.rank,
        "first_rider_id": first.rider_id,
        "second_rider_id": None if second.rider_id == first.rider_id else second.rider_id,
    }


def open_bets(joust: Joust, scoring: Scoring) -> None:
    """J20. Call it once the riders are set."""
    joust.scoring = scoring
    joust.closed_to_bets |= joust.has_no_fair_odds


def close_unridden(joust: Joust, status: str, winning_side: int | None = None) -> None:
    """J19: a walkover or a cancellation."""
    joust.status, joust.winning_side, joust.ended_at = status, winning_side, timezone.now()
    joust.save()
    ledger.settle(joust)
    bump(joust)


def advance(tournament: Tournament) -> None:
    """T6, T8: opens every joust whose two knights are known, and crowns a champion at the end."""
    draw = draw_of(tournament)
    # A walkover is a result, and like a pairing, it may make further matches ready.
    while _pair_knockout(draw) or Joust.Status.WALKOVER in [
        _open(draw, fixture).status for fixture in draw.unopened()
    ]:
        draw = draw_of(tournament, draw.entrants)
    tournament.awaits_pairing = draw.is_due_a_pairing
    if draw.is_finished and tournament.status != Tournament.Status.FINISHED:
        _record_places(draw)
    tournament.next_joust = None
    schedule(tournament)


def _pair_knockout(draw: Draw) -> bool:
    """T10. Says whether it was due."""
    if is_due := draw.plan.form == Format.GROUPS and draw.is_due_a_pairing:
        pairing = pair_knockout(draw.group_tables, draw.plan.advance, draw.withdrawn)
        draw.tournament.pairings = [pairing]
    return is_due


def pair_next_round(tournament: Tournament | None) -> None:
    """T9. Call it with no lock held, since the matching can take a second. If the round changes
    meanwhile, or the process dies, the clock tries again.
    """
    if not (tournament and tournament.awaits_pairing):
        return
    waiting = Tournament.objects.filter(pk=tournament.pk, awaits_pairing=True)
    with snapshot():
        positions = [draw_of(one).position for one in waiting.all()]
    for position in positions:
        pairing = swiss.pair(position)
        with locked(tournament.campaign_id, None):
            for current in waiting.all():
                if draw_of(current).position == position:
                    current.pairings.append(pairing)
                    advance(current)


def reopen(tournament: Tournament) -> None:
    """T7. The places go even if a walkover is about to finish it again, since they may differ."""
    if tournament.status == Tournament.Status.FINISHED:
        tournament.status, tournament.champion = Tournament.Status.RUNNING, None
        tournament.entrants.update(place=None)
        renown.uncrown(tournament)
        amend_announcements(tournament.campaign_id, "champion", [tournament.pk])


def schedule(tournament: Tournament) -> None:
    """Saves the tournament, with the time for its next joust if it is running by itself."""
    if tournament.status != Tournament.Status.RUNNING:
        tournament.pace = None
    pending = tournament.jousts.filter(status=Joust.Status.PENDING)
    if not (tournament.next_joust_id and pending.filter(pk=tournament.next_joust_id).exists()):
        tournament.next_joust_id = next_in_order(tournament)
    stands = open_stands_of(tournament)  # S4
    gap = stands.wait if stands else (tournament.pace or 0) * PASSES_BETWEEN_JOUSTS
    is_idle = tournament.pace and not (tournament.awaits_pairing or is_riding(tournament))
    if is_idle and tournament.is_exhibition:
        is_idle = has_bets(tournament.next_joust_id)
    tournament.due_at = timezone.now() + timedelta(seconds=gap) if is_idle else None
    _time_forgetting(tournament)
    tournament.save()
    bump(tournament)


def heed_bet(tournament: Tournament) -> None:
    """The first bet on an exhibition's joust starts its countdown."""
    if tournament.is_exhibition and not tournament.due_at:
        schedule(tournament)


def _time_forgetting(tournament: Tournament) -> None:
    """S6. Stands that are closed count as over, since their tournament may never finish."""
    if stands := getattr(tournament, "stands", None):
        is_over = tournament.status == Tournament.Status.FINISHED or not stands.is_open
        if is_over != bool(stands.forget_at):
            stands.forget_at = timezone.now() + timedelta(limits.GUEST_DAYS) if is_over else None
            stands.save(update_fields=["forget_at"])


def _open(draw: Draw, fixture: Fixture) -> Joust:
    tournament = draw.tournament
    first, second = (draw.entrants[(seed or 0) - 1] for seed in fixture.seeds)
    # T7: a joust that is opened again is between the same riders, who can still collude (J18).
    earlier = tournament.jousts.filter(
        match=fixture.match.key, first=first.knight_id, second=second.knight_id
    )
    joust = Joust(
        tournament=tournament,
        campaign_id=tournament.campaign_id,
        match=fixture.match.key,
        label=fixture.match.label,
        way=tournament.way,
        knockout=not fixture.match.is_for_points,
        clock=tournament.clock,
        closed_to_bets=earlier.filter(closed_to_bets=True).exists(),
        **line_up(first.knight, second.knight),
    )
    open_bets(joust, tournament.scoring)
    joust.save()
    if first.withdrawn or second.withdrawn:
        close_unridden(joust, Joust.Status.WALKOVER, winning_side=int(first.withdrawn))
    return joust


def _record_places(draw: Draw) -> None:
    tournament = draw.tournament
    for standing in draw.standings:
        draw.entrants[standing.seed - 1].place = standing.place
    Entrant.objects.bulk_update(draw.entrants, ["place"])
    winner = draw.entrant(
        champion(draw.fixtures) if tournament.has_a_bracket else draw.standings[0].seed
    )
    tournament.champion_id = winner.knight_id if winner else None
    tournament.status = Tournament.Status.FINISHED
    if not tournament.is_exhibition:
        renown.crown(tournament)
        announce(tournament.campaign_id, "champion", tournament.pk)

"""A tournament from its start."""

import time
from collections.abc import Collection

from django.db import connection
from django.db.models import Q
from django.shortcuts import get_object_or_404

from campaigns.dice import fair_shuffle
from campaigns.models import User
from campaigns.models.campaigns import new_token
from campaigns.refusal import Refusal, conflict, enforce, require_warned
from campaigns.services.locking import bump
from joust.access import require_keeper
from joust.models import Entrant, HouseScoring, Joust, Tournament
from joust.queries import bars, warnings
from joust.queries.draws import draw_of, entrants_of, next_in_order
from joust.queries.jousts import first_needing_nobody, unended
from joust.rules.brackets import Format, opening_pairing
from joust.rules.hands import Rank
from joust.services import course
from joust.services.drawing import advance, close_unridden, schedule
from joust.services.entries import (
    holding,
    holding_as_gm,
    number_seeds,
    require_entries,
    require_started,
)
from joust.services.friendlies import clean_clock
from joust.services.renown import show_in_session

SLOWEST_PACE = 60
# SQLite keeps no queue: a waiting writer only tries again, every 25 ms or sooner in its first
# eighth of a second. Transactions with no rest between them would shut it out until the last.
_STINT_SECONDS, _REST_SECONDS = 0.08, 0.03


def start_tournament(tournament: Tournament, *, actor: User) -> None:
    with holding_as_gm(tournament, actor) as tournament:
        require_entries(tournament)
        entrants = entrants_of(tournament)
        enforce(tournament.plan(len(entrants)).bar)
        if tournament.seeding == Tournament.Seeding.LOT:
            entrants = fair_shuffle(entrants)
        elif tournament.seeding == Tournament.Seeding.RANK:
            entrants.sort(key=lambda entrant: -list(Rank).index(Rank(entrant.knight.rank)))
        number_seeds(tournament, entrants)
        tournament.status = Tournament.Status.RUNNING
        tournament.scoring = HouseScoring.of(tournament.campaign).scoring
        if tournament.format == Format.SWISS:
            tournament.pairings = [opening_pairing(len(entrants))]
        advance(tournament)
        show_in_session(tournament)


def ride_tournament(
    tournament: Tournament, *, actor: User, shuffle: course.Shuffle = fair_shuffle
) -> int:
    """T8: rides every joust that needs no player, and returns how many there were.

    Each is its own transaction, so that other moves are not kept waiting.
    """
    ridden, rested_at = 0, time.monotonic()
    while _ride_next(tournament, actor, shuffle):
        ridden += 1
        if connection.vendor == "sqlite" and time.monotonic() - rested_at > _STINT_SECONDS:
            time.sleep(_REST_SECONDS)
            rested_at = time.monotonic()
    return ridden


def _ride_next(tournament: Tournament, actor: User, shuffle: course.Shuffle) -> bool:
    with holding_as_gm(tournament, actor) as tournament:
        require_started(tournament)
        joust = first_needing_nobody(tournament)
        if joust is None:
            return False
        if joust.status == Joust.Status.PENDING:
            course.deal(joust, None, shuffle)
        while joust.status == Joust.Status.RIDING:
            course.ride_pass(joust)
        course.save(joust)
        return True


def deal_round(tournament: Tournament, *, actor: User, joust_id: int | None = None) -> int:
    """Deals the next joust and the rest of its round, and returns how many that was.

    `joust_id` is the one that a page showed as next.
    """
    with holding_as_gm(tournament, actor) as tournament:
        enforce(bars.to_dealing_a_round(tournament))
        pending = tournament.jousts.filter(status=Joust.Status.PENDING)
        first = pending.filter(pk=joust_id or next_in_order(tournament) or 0).first()
        if first is None:
            raise conflict("That round has no joust left to deal.", code="already-dealt")
        keys = draw_of(tournament).round_of(first.match)
        jousts = [one for one in pending.order_by("pk") if one.match in keys]
        for joust in jousts:
            course.deal(joust, tournament.pace or course.WATCHABLE_PACE)
            joust.save()
            bump(joust)
        schedule(tournament)
        return len(jousts)


def set_pace(
    tournament: Tournament, *, actor: User, pace: int | None, clock: int | None = None
) -> None:
    """T8. With no pace it pauses, once the joust in the lists has ended.

    `clock` gives its riders so many seconds to choose, or none if it is 0.
    """
    with holding_as_gm(tournament, actor) as tournament:
        enforce(bars.to_pacing(tournament, pauses=pace is None))
        if pace is not None and not 1 <= pace <= SLOWEST_PACE:
            raise Refusal(
                f"The pace must be from 1 to {SLOWEST_PACE} seconds a pass.", code="out-of-range"
            )
        tournament.pace = pace
        if sets_clock := bool(pace) and clock is not None:
            tournament.clock = clean_clock(clock or None)
            tournament.jousts.filter(dealt_at=None).update(clock=tournament.clock)
        for joust in tournament.jousts.filter(status=Joust.Status.RIDING) if pace else ():
            has_new_clock = sets_clock and joust.clock != tournament.clock
            joust.pace, joust.clock = pace, tournament.clock if sets_clock else joust.clock
            if has_new_clock or not joust.waiting_sides:
                course.wind(joust)
            joust.save()
            bump(joust)
        schedule(tournament)


def withdraw(entrant: Entrant, *, actor: User, warned: Collection[str] | None = None) -> None:
    """T6. Before the start, the knight simply leaves the field."""
    with holding(entrant.tournament, actor) as (viewer, tournament):
        entrant = get_object_or_404(Entrant, pk=entrant.pk)
        require_keeper(viewer, entrant.knight)
        enforce(bars.to_withdrawing(tournament))
        require_warned(warnings.of_withdrawing(tournament), warned, "The tournament has started")
        if tournament.takes_entries:
            entrant.delete()
            number_seeds(tournament, list(tournament.entrants.all()))
            return
        entrant.withdrawn = True
        entrant.save()
        own = tournament.jousts.filter(Q(first=entrant.knight) | Q(second=entrant.knight))
        for joust in unended(own):
            side = joust.knight_ids.index(entrant.knight_id)
            if joust.dealt_at:
                course.yield_side(joust, side)
                course.save(joust)
            else:
                close_unridden(joust, Joust.Status.WALKOVER, winning_side=1 - side)
        advance(tournament)


def set_watch_link(tournament: Tournament, *, actor: User, wanted: bool) -> None:
    """A revoked link never comes back: the next one is new."""
    with holding_as_gm(tournament, actor) as tournament:
        tournament.watch_token = (tournament.watch_token or new_token()) if wanted else ""
        tournament.save()


def deal_next(tournament: Tournament) -> None:
    """Call it under the lock, when a tournament that runs by itself is due."""
    pending = draw_of(tournament).in_status(Joust.Status.PENDING)
    for joust in tournament.jousts.filter(pk__in=pending[:1]):
        course.deal(joust, tournament.pace)
        course.save(joust)
    schedule(tournament)

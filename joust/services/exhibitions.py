"""A tournament that a visitor can try alone: each joust waits for a bet, and it starts again.

Nothing is due while nobody bets, and each running takes the place of the last, so nothing grows.
"""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from campaigns import limits
from campaigns.dice import fair_shuffle
from campaigns.models import User
from joust.models import Joust, Stands, Tournament
from joust.queries.jousts import is_riding
from joust.services import renown
from joust.services.drawing import advance, close_unridden, schedule
from joust.services.entries import holding, number_seeds
from joust.services.tournaments import start_tournament

PACE, WAIT = 2, 4
ABANDONED_AFTER = timedelta(minutes=10)


def start_exhibition(tournament: Tournament, *, actor: User) -> None:
    """For a knockout whose knights have no riders."""
    start_tournament(tournament, actor=actor)
    with holding(tournament, actor) as (_, tournament):
        tournament.is_exhibition, tournament.pace = True, PACE
        Stands.objects.create(tournament=tournament, wait=WAIT)
        schedule(tournament)


def make_way(stands: Stands) -> None:
    """Under the lock, as someone comes. It starts again if it is over, abandoned or full."""
    tournament = stands.tournament
    if stands.gate_shut or tournament.takes_entries or tournament.due_at or is_riding(tournament):
        return
    last_end = tournament.jousts.aggregate(last=Max("ended_at"))["last"]
    if (
        tournament.status == Tournament.Status.FINISHED
        or (last_end and last_end < timezone.now() - ABANDONED_AFTER)
        or stands.guests.count() >= limits.GUESTS
    ):
        stands.guests.all().delete()
        _start_again(tournament)


def _start_again(tournament: Tournament) -> None:
    with holding(tournament, None) as (_, tournament):
        # The members' ledger is only added to, so a joust that it names lives on as a friendly.
        for joust in tournament.jousts.filter(bets__isnull=False).distinct():
            joust.tournament = None
            joust.save()
            if joust.status == Joust.Status.PENDING:
                close_unridden(joust, Joust.Status.CANCELLED)
        for joust in tournament.jousts.all():
            renown.forget_joust(joust)
        tournament.jousts.all().delete()
        tournament.entrants.update(place=None)
        tournament.next_joust = tournament.champion = None
        tournament.status, tournament.pace = Tournament.Status.RUNNING, PACE
        number_seeds(tournament, fair_shuffle(list(tournament.entrants.all())))
        advance(tournament)

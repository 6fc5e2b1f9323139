"""Timed work. Each due time is read again under the lock, so any number of processes may try."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.services.locking import locked
from joust.models import Joust, Tournament
from joust.services import course
from joust.services.tournaments import deal_next

# A rider whose clock has less than this left when the site comes back gets a fresh one.
_GRACE = timedelta(seconds=15)


def do_due_work() -> None:
    now = timezone.now()
    due_jousts = Joust.objects.filter(due_at__lte=now, campaign__archived=False)
    for pk, campaign_id in list(due_jousts.values_list("pk", "campaign")):
        with locked(campaign_id, None):
            for joust in due_jousts.filter(pk=pk):
                course.ride_pass(joust)
                course.save(joust)
    due_tournaments = Tournament.objects.filter(due_at__lte=now, campaign__archived=False)
    for pk, campaign_id in list(due_tournaments.values_list("pk", "campaign")):
        with locked(campaign_id, None):
            for tournament in due_tournaments.filter(pk=pk):
                deal_next(tournament)


def extend_clocks(campaigns: QuerySet[Campaign]) -> None:
    """Nobody is late for the time that the site was down, or their campaign archived."""
    short = Joust.objects.filter(due_at__lte=timezone.now() + _GRACE, campaign__in=campaigns)
    for pk, campaign_id in list(short.values_list("pk", "campaign")):
        with locked(campaign_id, None):
            for joust in short.filter(pk=pk):
                course.wind(joust)
                course.save(joust)

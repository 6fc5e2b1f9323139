"""Pass clocks, and tournaments that run by themselves."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.services.timed import each_under_lock
from joust.models import Joust, Tournament
from joust.services import course
from joust.services.drawing import pair_next_round, schedule
from joust.services.stands import forget_guests
from joust.services.tournaments import deal_next

# A rider whose clock has less than this left when the site comes back gets a fresh one.
_GRACE = timedelta(seconds=15)


def do_due_work() -> None:
    due = Q(due_at__lte=timezone.now(), campaign__archived=False)
    each_under_lock(Joust.objects.filter(due), _ride_pass)
    each_under_lock(Tournament.objects.filter(due), deal_next)
    for tournament in Tournament.objects.filter(awaits_pairing=True, campaign__archived=False):
        pair_next_round(tournament)
    forget_guests()


def extend_clocks(campaigns: QuerySet[Campaign]) -> None:
    """Nobody is late for the time that the site was down, or their campaign archived."""
    short = Joust.objects.filter(due_at__lte=timezone.now() + _GRACE, campaign__in=campaigns)
    each_under_lock(short, _wind_again)
    # The hall could not bet meanwhile.
    counting = Tournament.objects.filter(due_at__lte=timezone.now(), stands__is_open=True)
    each_under_lock(counting.filter(campaign__in=campaigns), schedule)


def _ride_pass(joust: Joust) -> None:
    course.ride_pass(joust)
    course.save(joust)


def _wind_again(joust: Joust) -> None:
    course.wind(joust)
    course.save(joust)

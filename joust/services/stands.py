"""S6: what a GM does to the stands, and the forgetting of their guests."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.models import User
from campaigns.refusal import Refusal, conflict, enforce
from campaigns.services.locking import bump, locked
from joust.models import Guest, GuestBet, Stands, Tournament
from joust.queries import bars
from joust.queries.stands import FATTEST, open_stands_of, seated
from joust.services import guest_ledger
from joust.services.drawing import schedule
from joust.services.entries import holding_as_gm

SHORTEST_WAIT, LONGEST_WAIT = 3, 600
_FORGOTTEN_A_STEP = 10


def set_stands(tournament: Tournament, *, actor: User, wanted: bool) -> None:
    """Closing them returns every stake on a joust that has not been dealt."""
    with holding_as_gm(tournament, actor) as tournament:
        if wanted == bool(open_stands_of(tournament)):
            return
        tournament.stands, _ = Stands.objects.update_or_create(
            tournament=tournament, defaults={"is_open": wanted}
        )
        if not wanted:
            _return_stakes(tournament.stands.guests.all())
        schedule(tournament)


def rule_stands(
    tournament: Tournament, *, actor: User, wait: int | None, gate_shut: bool, hides_nicknames: bool
) -> None:
    """With no `wait`, it stays as it is. Only a new one starts the countdown again."""
    with holding_as_gm(tournament, actor) as tournament:
        enforce(bars.to_ruling_stands(tournament))
        if wait is not None and not SHORTEST_WAIT <= wait <= LONGEST_WAIT:
            raise Refusal(
                f"The time for bets must be from {SHORTEST_WAIT} to {LONGEST_WAIT} seconds.",
                code="out-of-range",
            )
        stands, earlier = tournament.stands, tournament.stands.wait
        stands.wait, stands.gate_shut = wait or earlier, gate_shut
        stands.hides_nicknames = hides_nicknames
        stands.save()
        (bump if stands.wait == earlier else schedule)(tournament)


def remove_guest(guest: Guest, *, actor: User) -> None:
    """Their nickname stays taken, and their browser cannot take another seat."""
    with holding_as_gm(guest.stands.tournament, actor) as tournament:
        if get_object_or_404(Guest, pk=guest.pk).removed:
            raise conflict("This guest has already been removed.", code="removed")
        Guest.objects.filter(pk=guest.pk).update(removed=True)
        _return_stakes(Guest.objects.filter(pk=guest.pk))
        bump(tournament)


def _return_stakes(guests: QuerySet[Guest]) -> None:
    GuestBet.objects.filter(guest__in=guests, returned=None, joust__dealt_at=None).delete()
    guest_ledger.top_up_all(guests)


def forget_guests() -> None:
    """One short step. The clock takes one on each tick."""
    due = Stands.objects.filter(forget_at__lte=timezone.now(), tournament__campaign__deleted=False)
    for pk, campaign_id in due.values_list("pk", "tournament__campaign")[:1]:
        with locked(campaign_id, None, stirs=False):
            if not due.filter(pk=pk).exists():
                return
            guests = Guest.objects.filter(stands=pk)
            others = guests.exclude(pk__in=seated(pk).values("pk")[:FATTEST])
            if ids := list(others.values_list("pk", flat=True)[:_FORGOTTEN_A_STEP]):
                guests.filter(pk__in=ids).delete()
            else:
                due.filter(pk=pk).update(forget_at=None)

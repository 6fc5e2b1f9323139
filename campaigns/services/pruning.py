"""Rows that have outlived their use, deleted in steps too short to hold up a move."""

import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns import limits
from campaigns.models import Import, Invitation, InvitationMail, Receipt, Received, ReplyToken, User

ROWS_A_STEP = 300
# Each takes some forty queries.
ORPHANS_A_STEP = 20
REST_SECONDS = 60
# How long the address of someone who has no account is kept.
STRANGERS_KEPT = timedelta(days=14)
_resting_until = 0.0


def prune() -> bool:
    """One step. Says whether there may be more."""
    now, is_more = timezone.now(), False
    for spent in (
        Session.objects.filter(expire_date__lt=now),
        Receipt.objects.filter(created_at__lt=now - timedelta(days=limits.RECEIPT_DAYS)),
        # A message is remembered for as long as its token could work, so it is never posted twice.
        ReplyToken.objects.filter(created_at__lt=now - timedelta(days=limits.REPLY_DAYS)),
        Received.objects.filter(received_at__lt=now - timedelta(days=limits.REPLY_DAYS)),
        Received.objects.filter(received_at__lt=now - STRANGERS_KEPT, user=None),
        InvitationMail.objects.filter(sent_at__lt=now - timedelta(weeks=1)),
        Invitation.objects.filter(expires_at__lt=now - STRANGERS_KEPT, by_mail=True),
        Import.objects.filter(campaign=None, alive_at=None, started_at__lt=now - STRANGERS_KEPT),
    ):
        if ids := list(spent.values_list("pk", flat=True)[:ROWS_A_STEP]):
            spent.filter(pk__in=ids).delete()
        is_more |= len(ids) == ROWS_A_STEP
    orphans = User.objects.filter(stand_in__isnull=False, stand_in__campaign=None)
    ids = list(orphans.values_list("pk", flat=True)[:ORPHANS_A_STEP])
    User.objects.filter(pk__in=ids).delete()
    return is_more or len(ids) == ORPHANS_A_STEP


def prune_when_due() -> None:
    """The clock calls it on each tick."""
    global _resting_until
    if time.monotonic() >= _resting_until and not prune():
        _resting_until = time.monotonic() + REST_SECONDS

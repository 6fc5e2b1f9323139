"""Sends what is due, at least once, from any number of processes."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from django.conf import settings
from django.utils import timezone

from campaigns.models import Outgoing

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=Outgoing)
# After this, a row whose process died while sending it is taken by another.
LEASE = timedelta(minutes=2)
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 15 * 60
ROWS_A_TURN = 10


class TryLater(Exception):
    """The other end is down. With `seconds`, it has only asked the site to slow down."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


def full_address(path: str) -> str:
    return f"{settings.SITE_URL or settings.LISTENING_URL}{path}"


def send_due(model: type[Row], send: Callable[[Row], datetime | None]) -> bool:
    """`send` returns when the row is next due. Returns whether there was anything to send."""
    now = timezone.now()
    due = model._default_manager.filter(due_at__lte=now, held_until__lte=now)
    rows = list(due.order_by("failures", "due_at")[:ROWS_A_TURN])
    for row in rows:
        same = model._default_manager.filter(pk=row.pk)
        # Of all the processes that read the row, only one can match it here.
        if not same.filter(held_until=row.held_until).update(held_until=timezone.now() + LEASE):
            continue
        try:
            next_due = send(row)
        except Exception as error:
            seconds, failures = _wait(row, error)
            same.update(held_until=timezone.now() + timedelta(seconds=seconds), failures=failures)
        else:
            # A move that came meanwhile has set a new time, which must stand.
            same.filter(due_at=row.due_at).update(due_at=next_due)
            same.update(held_until=timezone.now(), failures=0)
    return bool(rows)


def _wait(row: Outgoing, error: Exception) -> tuple[float, int]:
    if isinstance(error, TryLater) and error.seconds is not None:
        return error.seconds, 0
    seconds = min(FIRST_RETRY_SECONDS * 2 ** min(row.failures, 20), LONGEST_RETRY_SECONDS)
    logger.warning(
        "%s %s is not sent yet, and will be tried again in %d s: %s",
        *(type(row).__name__, row.pk, seconds, error),
        exc_info=not isinstance(error, TryLater),
    )
    return seconds, row.failures + 1

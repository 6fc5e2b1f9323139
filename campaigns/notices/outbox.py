"""Sends what is due, at least once, from any number of processes."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from typing import TypeVar

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.hosting.listening import listening_url
from campaigns.models import Outgoing

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=Outgoing)
# After this, a row whose process died while sending it is taken by another.
LEASE = timedelta(minutes=2)
RENEWAL_SECONDS = 30
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 15 * 60
ROWS_A_TURN = 10


class TryLater(Exception):
    """The other end is down. With `seconds`, it has only asked the site to slow down."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


def full_address(path: str) -> str:
    return f"{settings.SITE_URL or listening_url()}{path}"


def retry_seconds(earlier_failures: int) -> float:
    return min(FIRST_RETRY_SECONDS * 2.0 ** min(earlier_failures, 20), LONGEST_RETRY_SECONDS)


def send_due(model: type[Row], send: Callable[[Row], datetime | None], **only: str) -> bool:
    """`send` returns when the row is next due. Returns whether there was anything to send."""
    now = timezone.now()
    due = model._default_manager.filter(due_at__lte=now, held_until__lte=now, **only)
    rows = list(due.order_by("failures", "due_at")[:ROWS_A_TURN])
    for row in rows:
        same = model._default_manager.filter(pk=row.pk)
        # Of all the processes that read the row, only one can match it here.
        if not same.filter(held_until=row.held_until).update(held_until=timezone.now() + LEASE):
            continue
        try:
            with _keeping_lease(same):
                next_due = send(row)
        except Exception as error:
            seconds, failures = _wait(row, error)
            until = timezone.now() + timedelta(seconds=seconds)
            same.update(held_until=until, failures=failures, last_failure=_reason(error))
        else:
            # A move that came meanwhile has set a new time, which must stand.
            same.filter(due_at=row.due_at).update(due_at=next_due)
            same.update(held_until=timezone.now(), failures=0, last_failure="")
    return bool(rows)


@contextmanager
def _keeping_lease(same: QuerySet[Row]) -> Iterator[None]:
    """A mail server may take longer than a lease, and nobody else may send the row meanwhile."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(RENEWAL_SECONDS):
            with suppress(DatabaseError), closing(connection):
                same.update(held_until=timezone.now() + LEASE)

    (renewer := threading.Thread(target=renew, name="lease", daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        renewer.join()


def _reason(error: Exception) -> str:
    return str(error) if isinstance(error, TryLater) else "Sending failed, and the log says why."


def _wait(row: Outgoing, error: Exception) -> tuple[float, int]:
    if isinstance(error, TryLater) and error.seconds is not None:
        return error.seconds, 0
    seconds = retry_seconds(row.failures)
    logger.warning(
        "%s %s is not sent yet, and will be tried again in %d s: %s",
        *(type(row).__name__, row.pk, seconds, error),
        exc_info=not isinstance(error, TryLater),
    )
    return seconds, row.failures + 1

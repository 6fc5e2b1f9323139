import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

from campaigns.models import Topic
from campaigns.services.locking import locked

logger = logging.getLogger(__name__)

Due = TypeVar("Due", bound=Topic)
REST_SECONDS = 60
_resting_until: dict[tuple[str, int], float] = {}


def each_under_lock(rows: QuerySet[Due], work: Callable[[Due], None]) -> None:
    """Each row is read again under its campaign's lock, so any number of processes may try.

    One that fails is left alone for a while, so that it stops no other campaign's clocks.
    """
    for pk, campaign_id in list(rows.values_list("pk", "campaign")):
        key = rows.model.TOPIC, pk
        if time.monotonic() < _resting_until.get(key, 0):
            continue
        try:
            with locked(campaign_id, None):
                for row in rows.filter(pk=pk):
                    work(row)
        except (InterfaceError, OperationalError):
            raise
        except Exception:
            logger.exception("Timed work failed for %s %s, and will be tried again", *key)
            _resting_until[key] = time.monotonic() + REST_SECONDS

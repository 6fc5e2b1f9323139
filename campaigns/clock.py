"""Timed work is rows with a due time. This loop asks each game to do whatever is due."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache

from django.db import close_old_connections

from campaigns.registry import game_apps

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25


@cache
def start() -> None:
    """Once for each process. The thread may die with it, since all its work is in transactions."""
    threading.Thread(target=_run, name="clock", daemon=True).start()


def _run() -> None:
    for app in game_apps:
        _attempt(app.after_downtime)
    while True:
        time.sleep(TICK_SECONDS)
        for app in game_apps:
            _attempt(app.do_due_work)


def _attempt(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        logger.exception("Timed work failed, and will be tried again")
        close_old_connections()
        time.sleep(5)

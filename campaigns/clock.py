"""Timed work is rows with a due time. These loops do whatever is due."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections

from campaigns.hosting.disk import note_failure
from campaigns.live.cache import forget_all
from campaigns.models import Campaign
from campaigns.notices.discord import send_due_announcements
from campaigns.notices.mail import send_due_mail
from campaigns.push.sending import resume_pushes, send_due_pushes
from campaigns.registry import game_apps
from campaigns.replies.inbox import POLL_SECONDS, Inbox
from campaigns.services.appearances import work_off_backlog
from campaigns.services.importing import give_up_on_the_dead
from campaigns.services.pruning import prune_when_due
from campaigns.services.removal import remove_deleted

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
OUTBOX_SECONDS = 1
RETRY_SECONDS = 2


@cache
def start() -> None:
    """Once for each process. The threads may die with it, since all their work is in rows.

    Each has its own, so that a slow mail server holds up neither a joust nor an announcement.
    """
    _start_loop("clock", _do_due_work, TICK_SECONDS, _resume_clocks)
    _start_loop("push", send_due_pushes, OUTBOX_SECONDS, resume_pushes)
    _start_loop("mail", send_due_mail, OUTBOX_SECONDS)
    _start_loop("webhooks", send_due_announcements, OUTBOX_SECONDS)
    if settings.INBOX_URL:
        _start_loop("inbox", Inbox(settings.INBOX_URL).poll, POLL_SECONDS)


def _start_loop(
    name: str, work: Callable[[], bool], seconds: float, resume: Callable[[], None] | None = None
) -> None:
    threading.Thread(target=_repeat, args=(work, seconds, resume), name=name, daemon=True).start()


def _do_due_work() -> bool:
    for app in game_apps:
        app.do_due_work()
    remove_deleted()
    work_off_backlog()
    give_up_on_the_dead()
    prune_when_due()
    return False


def _resume_clocks() -> None:
    # The database may have been restored meanwhile, and then an edition can meet a version twice.
    forget_all()
    for app in game_apps:
        app.resume(Campaign.objects.filter(archived=False))


def _repeat(work: Callable[[], bool], seconds: float, resume: Callable[[], None] | None) -> None:
    """`work` says whether there may be more at once. `resume` follows a start or an outage."""
    was_down = True
    while True:
        try:
            if was_down and resume:
                resume()
            was_down = False
            pause = 0 if work() else seconds
        except (InterfaceError, OperationalError) as error:
            note_failure(error)
            logger.warning("Timed work is waiting for the database", exc_info=True)
            was_down, pause = True, RETRY_SECONDS
        except Exception:
            logger.exception("Timed work failed, and will be tried again")
            pause = RETRY_SECONDS
        close_old_connections()
        time.sleep(pause)

"""Each push service has threads of its own while it has work, so a slow one delays no other."""

import logging
import threading
from collections import Counter
from contextlib import closing

from django.db import connection
from django.utils import timezone

from campaigns.models import Device
from campaigns.notices.outbox import send_due
from campaigns.push.telling import tell, wake_devices

logger = logging.getLogger(__name__)

THREADS_A_SERVICE = 3
_senders: dict[tuple[str, int], threading.Thread] = {}


def send_due_pushes() -> bool:
    if not Device.objects.exists():
        return False
    wake_devices()
    now = timezone.now()
    due = Device.objects.filter(due_at__lte=now, held_until__lte=now)
    for service, count in Counter(due.values_list("service", flat=True)).items():
        slots = [(service, number) for number in range(THREADS_A_SERVICE)]
        free = [slot for slot in slots if not (slot in _senders and _senders[slot].is_alive())]
        for slot in free[:count]:
            _senders[slot] = threading.Thread(
                target=_send, args=[service], name="push", daemon=True
            )
            _senders[slot].start()
    return False


def resume_pushes() -> None:
    """A process may have died between taking a campaign's mark and waking its devices."""
    Device.objects.filter(due_at=None).update(due_at=timezone.now())


def _send(service: str) -> None:
    try:
        with closing(connection):
            while send_due(Device, tell, service=service):
                pass
    except Exception:
        logger.warning("Pushes stopped, and will be tried again", exc_info=True)

"""What a notification says. It may show on a locked screen, so it quotes no post and no card."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from campaigns.notices.kinds import Need
from campaigns.push.on_screen import page_of

LIFE = timedelta(days=1)


class Message(NamedTuple):
    title: str
    body: str
    url: str
    # A later message for the same page takes its place, on the device and on the way there.
    page: str
    # How many things are waiting in all, for the icon's badge.
    waiting: int
    # After this, a push service that could not deliver it gives up.
    life: timedelta = LIFE


def greeting(page: str, count: int) -> Message:
    return Message("Notifications are on", "You will hear when you are needed.", page, page, count)


def message_of(needs: Sequence[Need], count: int) -> Message:
    """Of needs that share a page. It leads to the first."""
    first, sentences = needs[0], dict.fromkeys(need.sentence for need in needs)
    body = "\n".join([*sentences, first.campaign_name])
    life = max(first.lapses_at - timezone.now(), timedelta()) if first.lapses_at else LIFE
    return Message(first.place, body, first.url, page_of(first), count, life)

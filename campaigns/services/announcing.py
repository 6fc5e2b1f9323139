"""A campaign's Discord webhook, and what is queued for it."""

from collections.abc import Iterable

from django.db.models import F
from django.utils import timezone

from campaigns.models import Announcement, Campaign, User, Webhook
from campaigns.notices.webhook_address import clean_webhook_address
from campaigns.services.locking import locked


def set_webhook(campaign: Campaign, *, actor: User, url: str) -> Webhook:
    """Whatever has not been sent yet goes to the new address."""
    with locked(campaign.pk, actor) as viewer:
        viewer.require_gm()
        url, now = clean_webhook_address(url), timezone.now()
        moved = Announcement.objects.filter(webhook__campaign=campaign).exclude(webhook__url=url)
        moved.exclude(message_id="").delete()
        fresh = {"url": url, "problem": "", "due_at": now, "held_until": now, "failures": 0}
        return Webhook.objects.update_or_create(campaign=campaign, defaults=fresh)[0]


def remove_webhook(campaign: Campaign, *, actor: User) -> None:
    with locked(campaign.pk, actor) as viewer:
        viewer.require_gm()
        Webhook.objects.filter(campaign=campaign).delete()


def announce(campaign_id: int, kind: str, row_id: int) -> None:
    """Call it under the lock. `kind` is a key of the game's `news`."""
    for webhook in Webhook.objects.filter(campaign=campaign_id, problem=""):
        if not webhook.announcements.filter(kind=kind, row_id=row_id).update(
            changes=F("changes") + 1
        ):
            webhook.announcements.create(kind=kind, row_id=row_id)
        Webhook.objects.filter(pk=webhook.pk).update(due_at=timezone.now())


def amend_announcements(campaign_id: int, kind: str, row_ids: Iterable[int]) -> None:
    """Call it under the lock. The messages are edited, or deleted if their news is now hidden."""
    amended = Announcement.objects.filter(webhook__campaign=campaign_id, kind=kind)
    if amended.filter(row_id__in=row_ids).update(changes=F("changes") + 1):
        Webhook.objects.filter(campaign=campaign_id).update(due_at=timezone.now())

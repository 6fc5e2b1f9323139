"""A campaign's Discord webhook, and what is queued for it."""

from collections.abc import Iterable

from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.compiled import Compiled
from campaigns.models import Announcement, Campaign, FormerWebhook, User, Webhook
from campaigns.notices.webhook_address import clean_webhook_address
from campaigns.services.locking import locked


def choose_webhook(
    campaign: Campaign, *, actor: User, url: str = "", give_up: bool = False
) -> Webhook | None:
    """With no address, the campaign stops announcing."""
    with locked(campaign.pk, actor):
        if give_up:
            give_up_refused(campaign, actor=actor)
        if url:
            return set_webhook(campaign, actor=actor, url=url)
        remove_webhook(campaign, actor=actor)
        return None


def set_webhook(campaign: Campaign, *, actor: User, url: str) -> Webhook:
    """Whatever has not been sent yet goes to the new address."""
    with locked(campaign.pk, actor) as viewer:
        viewer.require_gm()
        url, now = clean_webhook_address(url), timezone.now()
        _leave_messages_behind(Webhook.objects.filter(campaign=campaign).exclude(url=url))
        _try_refused_again(campaign)
        fresh = {"url": url, "problem": "", "due_at": now, "held_until": now, "failures": 0}
        return Webhook.objects.update_or_create(campaign=campaign, defaults=fresh)[0]


def remove_webhook(campaign: Campaign, *, actor: User) -> None:
    with locked(campaign.pk, actor) as viewer:
        viewer.require_gm()
        current = Webhook.objects.filter(campaign=campaign)
        _leave_messages_behind(current)
        _try_refused_again(campaign)
        current.delete()


def give_up_refused(campaign: Campaign, *, actor: User) -> None:
    """A later change to one of them, such as a veto, is still tried."""
    with locked(campaign.pk, actor) as viewer:
        viewer.require_gm()
        Announcement.refused_for([campaign.pk]).update(changes=0, problem="")


@Compiled
def _webhooks_of(campaign_id: int) -> QuerySet[Webhook]:
    return Webhook.objects.filter(campaign=campaign_id)


def announce(campaign_id: int, kind: str, row_id: int) -> None:
    """Call it under the lock. `kind` is a key of the game's `news`."""
    for webhook in _webhooks_of(campaign_id):
        if not _mark_changed(webhook.announcements.filter(kind=kind, row_id=row_id)):
            webhook.announcements.create(kind=kind, row_id=row_id)
        Webhook.objects.filter(pk=webhook.pk).update(due_at=timezone.now())


def amend_announcements(campaign_id: int, kind: str, row_ids: Iterable[int]) -> None:
    """Call it under the lock. The messages are edited, or deleted if their news is now hidden."""
    if _mark_changed(Announcement.made_for([campaign_id]).filter(kind=kind, row_id__in=row_ids)):
        _wake(campaign_id)


def _mark_changed(announcements: QuerySet[Announcement]) -> int:
    return announcements.update(changes=F("changes") + 1, problem="")


def _leave_messages_behind(webhooks: QuerySet[Webhook]) -> None:
    """Only the address that posted a message can edit or delete it."""
    for webhook in webhooks:
        if (sent := webhook.announcements.exclude(message_id="")).exists():
            former = FormerWebhook.objects.create(campaign_id=webhook.campaign_id, url=webhook.url)
            sent.update(webhook=None, former_webhook=former)


def _try_refused_again(campaign: Campaign) -> None:
    Announcement.refused_for([campaign.pk]).update(problem="")
    _wake(campaign.pk)


def _wake(campaign_id: int) -> None:
    for model in (Webhook, FormerWebhook):
        model.objects.filter(campaign=campaign_id).update(due_at=timezone.now())

import zoneinfo
from functools import cache

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.utils import timezone

from campaigns.heraldry import Arms
from campaigns.models import Campaign, Letter, Mailbox, User
from campaigns.refusal import Refusal, forbidden
from campaigns.registry import game_apps
from campaigns.services.members import leave_for_good
from campaigns.text import clean_line


@cache
def time_zones() -> list[str]:
    """Zones that are named for a place, and UTC."""
    places = (name for name in zoneinfo.available_timezones() if "/" in name)
    return ["UTC", *sorted(name for name in places if not name.startswith(("Etc/", "SystemV/")))]


@transaction.atomic
def update_profile(
    *, actor: User, display_name: str, arms: Arms, time_zone: str, mail: str = ""
) -> None:
    display_name = clean_line(display_name, "The display name", required=False)
    if User.objects.filter(username__iexact=display_name).exclude(pk=actor.pk).exists():
        raise Refusal("That display name is someone else's username. Choose another.")
    arms.check()
    if time_zone and time_zone not in time_zones():
        raise Refusal("Choose a time zone from the list.")
    actor.display_name, actor.arms, actor.time_zone = display_name, arms.code, time_zone
    actor.save(update_fields=["display_name", "arms", "time_zone"])
    choose_mail(actor=actor, mail=mail or actor.mail)


@transaction.atomic
def choose_mail(*, actor: User, mail: str) -> None:
    if mail not in User.Mail.values:
        raise Refusal("Choose mail when you are needed, a daily digest, or none.")
    actor.mail = mail
    actor.save(update_fields=["mail"])
    Mailbox.objects.update_or_create(
        user=actor, defaults={"due_at": timezone.now(), "digest_at": None}
    )


@transaction.atomic
def delete_account(user: User, *, actor: User) -> None:
    """What they wrote stays, unnamed.

    This alone holds several campaigns' locks, and takes them in order so as not to deadlock.
    """
    if actor != user and not actor.is_superuser:
        raise forbidden("Only the site's owner can delete someone else's account.")
    campaigns = Campaign.objects.filter(pk__in=user.memberships.values("campaign"))
    held = list(campaigns.select_for_update().order_by("pk"))
    for app in game_apps:
        app.forget(user)
    for campaign in held:
        leave_for_good(campaign, actor=user)
    Letter.objects.filter(address__iexact=user.email).delete()
    LogEntry.objects.filter(object_repr__in=[user.name, user.username]).delete()
    User.objects.filter(pk=user.pk).delete()

import zoneinfo
from collections.abc import Collection
from functools import cache

from allauth.account.models import EmailAddress
from django.utils import timezone

from campaigns.heraldry import Arms
from campaigns.models import (
    FORMER_PLAYER,
    Campaign,
    Invitation,
    Letter,
    Mailbox,
    Received,
    User,
    accounts_named,
)
from campaigns.queries import bequest_keys, bequests
from campaigns.refusal import Refusal, forbidden, require_warned
from campaigns.registry import game_apps
from campaigns.services import removal
from campaigns.services.locking import account_locked
from campaigns.services.members import leave_for_good
from campaigns.text import clean_line
from campaigns.text.names import sort_key


@cache
def time_zones() -> list[str]:
    """Zones that are named for a place, and UTC."""
    places = (name for name in zoneinfo.available_timezones() if "/" in name)
    return ["UTC", *sorted(name for name in places if not name.startswith(("Etc/", "SystemV/")))]


def update_profile(
    *, actor: User, display_name: str, arms: Arms, time_zone: str, mail: str = ""
) -> None:
    with account_locked(actor) as stored:
        display_name = clean_line(display_name, "The display name", required=False)
        if display_name != stored.display_name:
            check_display_name(display_name, actor)
        arms.check()
        if time_zone and time_zone not in time_zones():
            raise Refusal("Choose a time zone from the list.", code="unknown-time-zone")
        actor.display_name, actor.arms, actor.time_zone = display_name, arms.code, time_zone
        actor.save(update_fields=["display_name", "arms", "time_zone"])
        choose_mail(actor=actor, mail=mail or stored.mail)


def check_display_name(name: str, user: User) -> None:
    if sort_key(name) == sort_key(FORMER_PLAYER):
        raise Refusal(
            f"“{FORMER_PLAYER}” stands for a deleted account. Choose another name.",
            code="reserved-name",
        )
    namesakes = list(accounts_named(name))
    if namesakes and user not in namesakes:
        raise Refusal(
            "That display name is someone else's username. Choose another.", code="name-taken"
        )


def choose_mail(*, actor: User, mail: str) -> None:
    if mail not in User.Mail.values:
        raise Refusal(
            "Choose every post, mail when you are needed, a daily digest, or none.",
            code="unknown-mail",
        )
    with account_locked(actor):
        actor.mail = mail
        actor.save(update_fields=["mail"])
        Mailbox.objects.update_or_create(
            user=actor, defaults={"due_at": timezone.now(), "digest_at": None}
        )


def delete_account(user: User, *, actor: User, warned: Collection[str] | None = None) -> None:
    """What they wrote stays, unnamed. `warned` holds the `bequest_keys` that were shown.

    This alone holds several campaigns' locks, and takes them in order so as not to deadlock.
    """
    if actor != user and not actor.is_superuser:
        raise forbidden(
            "Only the site's owner can delete someone else's account.", code="not-the-owner"
        )
    with account_locked(user) as user:
        campaigns = Campaign.objects.filter(pk__in=user.memberships.values("campaign"))
        held = list(campaigns.select_for_update().order_by("pk"))
        fates = bequest_keys(bequests(user))
        require_warned(fates, warned, "What becomes of your campaigns has changed")
        for app in game_apps:
            app.forget(user)
        for campaign in held:
            leave_for_good(campaign, actor=user)
        addresses = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
        own = list(filter(None, [user.email, *addresses]))
        Letter.objects.filter(address__in=own).delete()
        Invitation.objects.filter(address__in=own).delete()
        Received.objects.filter(sender__in=own).update(sender="")
        # The full lock stops a page that is loading from adding a row that points to them.
        User.objects.select_for_update().get(pk=user.pk).delete()
    removal.remove_deleted()

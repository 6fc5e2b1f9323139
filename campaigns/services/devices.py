from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone

from campaigns import limits
from campaigns.models import Device, User
from campaigns.models.devices import STAMP_CHARACTERS
from campaigns.notices.waiting import needs_of
from campaigns.push.subscriptions import check_keys, service_of
from campaigns.push.telling import entries_for
from campaigns.refusal import conflict
from campaigns.services.locking import account_locked
from campaigns.text import clean_line


def add_device(
    *, actor: User, name: str, endpoint: str, p256dh: str, auth: str, former_token: str = ""
) -> Device:
    """It takes the place of whatever this browser had, and is told only of what comes next."""
    name = clean_line(name, "The device's name", required=False) or "A browser"
    service = service_of(endpoint)
    check_keys(p256dh, auth)
    with account_locked(actor) as account:
        replaced = Device.objects.filter(Q(endpoint=endpoint) | Q(token=former_token))
        kept = Device.in_force().filter(user=account).exclude(pk__in=replaced)
        if kept.count() >= limits.DEVICES:
            sentence = f"An account can have {limits.DEVICES} devices. Remove one first."
            raise conflict(sentence, "too-many-devices")
        (replaced | account.devices.exclude(pk__in=kept)).delete()
        try:
            return account.devices.create(
                name=name,
                password_stamp=account.password[-STAMP_CHARACTERS:],
                service=service,
                endpoint=endpoint,
                p256dh=p256dh,
                auth=auth,
                schedule=dict.fromkeys(entries_for(needs_of(account))),
                due_at=timezone.now(),
            )
        except IntegrityError:
            sentence = "Another account has just turned notifications on in this browser."
            raise conflict(sentence, "device-taken") from None


def remove_device(device: Device, *, actor: User) -> None:
    with account_locked(actor):
        actor.devices.filter(pk=device.pk).delete()


def leave_browser(token: str, *, unless_of: User | None = None) -> None:
    """Ends the notifications of the browser that holds this token."""
    Device.objects.filter(token=token).exclude(user=unless_of).delete()

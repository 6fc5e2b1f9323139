"""Mail about accounts, and about what is waiting on someone."""

import logging
from collections.abc import Mapping
from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.models import Campaign, Letter, Mailbox, Notice, User
from campaigns.notices.kinds import Need, Passage
from campaigns.notices.outbox import TryLater, full_address, send_due
from campaigns.notices.smtp_refusals import advice_on, is_final
from campaigns.notices.waiting import mark_known, needs_of
from campaigns.text import tidy_line

logger = logging.getLogger(__name__)

DIGEST_TIME = time(7)
# By then the link in a letter has expired.
LETTER_LIFE = timedelta(days=3)


class Item(NamedTuple):
    need: Need
    passages: list[Passage]


def post_letter(address: str, subject: str, body: str) -> None:
    Letter.objects.create(address=address, subject=subject, body=body, due_at=timezone.now())


def send_due_mail() -> bool:
    _wake_mailboxes()
    return any([send_due(Letter, _send_letter), send_due(Mailbox, _send_needs)])


def next_digest(after: datetime, zone: ZoneInfo) -> datetime:
    today = datetime.combine(after.astimezone(zone).date(), DIGEST_TIME, zone)
    return today if today > after else today + timedelta(days=1)


def _wake_mailboxes() -> None:
    """A move only marks its campaign. Who it concerns is worked out here, off the move's time."""
    now = timezone.now()
    stirred = Campaign.objects.filter(stirred_at__lte=now - settings.MAIL_DELAY)
    for pk in list(stirred.values_list("pk", flat=True)[:100]):
        with transaction.atomic():
            if stirred.filter(pk=pk).update(stirred_at=None):
                members = User.objects.filter(memberships__campaign=pk).order_by("pk")
                reachable = members.exclude(mail=User.Mail.NONE).exclude(email="")
                Mailbox.objects.bulk_create(
                    [Mailbox(user=user, due_at=now, held_until=now) for user in reachable],
                    update_conflicts=True,
                    update_fields=["due_at"],
                    unique_fields=["user"],
                )


def _send_letter(letter: Letter) -> None:
    if letter.created_at + LETTER_LIFE > timezone.now():
        _send(EmailMessage(letter.subject, letter.body, to=[letter.address]))
    letter.delete()


def _send_needs(mailbox: Mailbox) -> datetime | None:
    user = mailbox.user
    if user.mail == User.Mail.NONE or not (user.is_active and user.email):
        return None
    return (_send_digest if user.mail == User.Mail.DIGEST else _send_when_needed)(mailbox)


def _send_when_needed(mailbox: Mailbox) -> datetime | None:
    """Someone who is on the site gets a little time to come across a need for themselves."""
    needs, notices = _notice_needs(mailbox.user)
    unknown = [notice for notice in notices.values() if notice.known_up_to is None]
    if not unknown:
        return None
    ready_at: datetime = min(notice.noticed_at for notice in unknown) + settings.MAIL_DELAY
    if ready_at > timezone.now():
        return ready_at
    keys = {notice.key for notice in unknown}
    items = [Item(need, list(need.passages_after(0))) for need in needs if keys & set(need.keys)]
    first, more = items[0].need, f" (and {len(items) - 1} more)" * (len(items) > 1)
    _tell(mailbox, f"{first.place}: {first.sentence}{more}", items)
    return None


def _send_digest(mailbox: Mailbox) -> datetime | None:
    now, same = timezone.now(), Mailbox.objects.filter(pk=mailbox.pk)
    digest_at = mailbox.digest_at or next_digest(now, _zone(mailbox.user))
    if digest_at > now:
        same.update(digest_at=digest_at)
        return digest_at
    needs, notices = _notice_needs(mailbox.user)
    items = [
        Item(need, list(need.passages_after(max(known, 0))))
        for need in needs
        if (known := _known_extent(need, notices)) < need.extent
    ]
    if items:
        _tell(mailbox, f"Your daily digest: {len(items)} waiting on you", items)
    same.update(digest_at=None)
    return None


def _known_extent(need: Need, notices: Mapping[str, Notice]) -> int:
    """Below zero if any part of it is news."""
    extents = (notices[key].known_up_to for key in need.keys)
    return min((-1 if extent is None else extent for extent in extents), default=need.extent)


def _notice_needs(user: User) -> tuple[list[Need], dict[str, Notice]]:
    before, needs = timezone.now(), needs_of(user)
    keys = sorted({key for need in needs for key in need.keys})
    user.notices.filter(noticed_at__lte=before).exclude(key__in=keys).delete()
    Notice.objects.bulk_create([Notice(user=user, key=key) for key in keys], ignore_conflicts=True)
    return needs, {notice.key: notice for notice in user.notices.filter(key__in=keys)}


def _tell(mailbox: Mailbox, subject: str, items: list[Item]) -> None:
    user, unsubscribe = mailbox.user, full_address(mailbox.unsubscribe_path)
    context = {"user": user, "items": items, "site": full_address(""), "unsubscribe": unsubscribe}
    with timezone.override(_zone(user)):
        body = render_to_string("campaigns/mail/waiting.txt", context)
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    # Mail readers decode "=?…?=" in a subject, even when someone merely typed it.
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + tidy_line(subject).replace("=?", "= ?")
    _send(EmailMessage(subject, body, to=[user.email], headers=headers))
    mark_known(user, {key: need.extent for need, _ in items for key in need.keys})


def _zone(user: User) -> ZoneInfo:
    return ZoneInfo(user.time_zone or "UTC")


def _send(message: EmailMessage) -> None:
    """Only a final refusal of this recipient or message drops it. All else can be put right."""
    try:
        message.send()
    except (OSError, UnicodeError) as error:
        if not is_final(error):
            raise TryLater(advice_on(error)) from error
        logger.warning("The mail server refused a message for good: %s", error)

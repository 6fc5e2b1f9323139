"""When mail goes: about accounts, about replies, and about what is waiting on someone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, Letter, Mailbox, Memo, Notice, User
from campaigns.notices import smtp
from campaigns.notices.kinds import Need
from campaigns.notices.outbox import send_due
from campaigns.notices.smtp import logger as logger  # Kept for 0.1.0.
from campaigns.notices.waiting import mark_known, needs_of
from campaigns.notices.writing import Chapter, chapter_of, send_chapters
from campaigns.notices.writing import Item as Item
from campaigns.registry import mail_games

DIGEST_TIME = time(7)
# By then the link in a letter has expired.
LETTER_LIFE = timedelta(days=3)


def post_letter(address: str, subject: str, body: str) -> None:
    Letter.objects.create(address=address, subject=subject, body=body, due_at=timezone.now())


def send_due_mail() -> bool:
    _wake_mailboxes()
    return any([send_due(Letter, _send_letter), send_due(Mailbox, _send_all)])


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
        to = [letter.address]
        smtp.send(EmailMessage(letter.subject, letter.body, to=to, headers=smtp.AUTOMATIC))
    letter.delete()


def _send_all(mailbox: Mailbox) -> datetime | None:
    user = mailbox.user
    if user.mail_paused or not (user.is_active and user.email):
        user.memos.all().delete()
        return None
    with timezone.override(_zone(user)):
        for memo in user.memos.order_by("pk"):
            _send_memo(mailbox, memo)
        if user.mail == User.Mail.NONE:
            return None
        if user.mail == User.Mail.EACH:
            _send_every_post(mailbox)
        return (_send_digest if user.mail == User.Mail.DIGEST else _send_when_needed)(mailbox)


def _send_memo(mailbox: Mailbox, memo: Memo) -> None:
    user, needs = mailbox.user, needs_of(mailbox.user)
    chapter = chapter_of(user, memo.topic, memo.topic_id, memo.made_ids) if memo.topic else None
    if chapter:
        _send_in_thread(mailbox, chapter, needs, memo)
    elif not memo.is_reminder:
        send_chapters(mailbox, [], memo=memo)
    memo.delete()


def _send_every_post(mailbox: Mailbox) -> None:
    user, needs = mailbox.user, needs_of(mailbox.user)
    for game in mail_games():
        threads = user.mail_threads.filter(topic=game.topic)
        mailed = dict(threads.values_list("topic_id", "version"))
        for pk, version, is_in_play in game.followed(user):
            has_moved = mailed[pk] != version if pk in mailed else is_in_play
            if not (chapter := chapter_of(user, game.topic, pk) if has_moved else None):
                continue
            if chapter.section.has_news:
                _send_in_thread(mailbox, chapter, needs)
            else:
                threads.filter(topic_id=pk).update(version=chapter.thread.version)


def _send_in_thread(
    mailbox: Mailbox, chapter: Chapter, needs: Iterable[Need], memo: Memo | None = None
) -> None:
    """It shows what is needed there, so no other mail has to. `needs` were read before it was."""
    send_chapters(mailbox, [chapter], memo=memo)
    here = chapter.thread.topic, chapter.thread.topic_id
    shown = (need for need in needs if need.topic == here and not need.extent)
    mark_known(mailbox.user, {key: 0 for need in shown for key in need.keys})


def _send_when_needed(mailbox: Mailbox) -> datetime | None:
    """Someone who is on the site gets a little time to come across a need for themselves."""
    needs, notices = _notice_needs(mailbox.user)
    if mailbox.user.mail == User.Mail.EACH:
        needs = [need for need in needs if not (need.topic and need.extent)]
    own = (notices[key] for need in needs for key in need.keys)
    unknown = [notice for notice in own if notice.known_up_to is None]
    if not unknown:
        return None
    ready_at: datetime = min(notice.noticed_at for notice in unknown) + settings.MAIL_DELAY
    if ready_at > timezone.now():
        return ready_at
    keys = {notice.key for notice in unknown}
    _tell(mailbox, [need for need in needs if keys & set(need.keys)], notices)
    return None


def _send_digest(mailbox: Mailbox) -> datetime | None:
    now, same = timezone.now(), Mailbox.objects.filter(pk=mailbox.pk)
    digest_at = mailbox.digest_at or next_digest(now, _zone(mailbox.user))
    if digest_at > now:
        same.update(digest_at=digest_at)
        return digest_at
    needs, notices = _notice_needs(mailbox.user)
    _tell(mailbox, [one for one in needs if _known_extent(one, notices) < one.extent], notices)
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


def _tell(mailbox: Mailbox, needs: Sequence[Need], notices: Mapping[str, Notice]) -> None:
    user, chapters = mailbox.user, _chapters_for(mailbox.user, needs)
    covered = [need for chapter in chapters for need in chapter.needs]
    if not (told := [need for need in needs if not need.topic or need in covered]):
        return
    items = [
        Item(need, list(need.passages_after(max(_known_extent(need, notices), 0))))
        for need in told
        if not need.topic
    ]
    more = f" (and {len(told) - 1} more)" * (len(told) > 1)
    subject = f"{told[0].place}: {told[0].sentence}{more}"
    if user.mail == User.Mail.DIGEST:
        subject = f"Your daily digest: {len(told)} waiting on you"
    send_chapters(mailbox, chapters, subject, items)
    mark_known(user, {key: need.extent for need in told for key in need.keys})


def _chapters_for(user: User, needs: Iterable[Need]) -> list[Chapter]:
    """Unread story that has all been mailed already waits until there is more."""
    by_topic, chapters = defaultdict(list), []
    for need in needs:
        if need.topic:
            by_topic[need.topic].append(need)
    for topic, own in by_topic.items():
        chapter = chapter_of(user, *topic)
        if chapter and (chapter.section.has_news or not all(need.extent for need in own)):
            chapter.needs = own
            chapters.append(chapter)
    return chapters


def _zone(user: User) -> ZoneInfo:
    return ZoneInfo(user.time_zone or "UTC")

"""E6 to E8: what is done with one message, however it came."""

import hashlib
import logging
import re
from datetime import timedelta
from email.utils import parseaddr

from django.conf import settings
from django.db import DatabaseError, DataError, IntegrityError, InterfaceError, transaction
from django.utils import timezone

from campaigns import limits
from campaigns.models import Mailbox, Received, ReplyToken, User
from campaigns.notices.by_mail import Done
from campaigns.refusal import Refusal
from campaigns.registry import mail_game
from campaigns.replies import marks
from campaigns.replies.message import Incoming
from campaigns.replies.playing import Report, play
from campaigns.replies.quotation import Sender
from campaigns.replies.words import is_too_long, words_of
from campaigns.services import replying
from campaigns.text.orders import bare_order

logger = logging.getLogger(__name__)

Outcome = Received.Outcome
# Of a message that is too large, this much is read, for its token and its text.
_HEAD_BYTES = 256 * 1024
# Twice what the largest message has in base 64. Parsing takes time for each.
_MOST_LINES = 280_000
_NO_KEYWORDS = re.compile("(?!)")
_UNSUBSCRIBING = re.compile("(?i)unsubscribe(?: me)?|stop(?: this mail)?")


def receive(raw: bytes) -> None:
    """Returns once it is dealt with for good. It raises only if the database fails.

    `raw` need hold no more than one byte past the limit.
    """
    is_whole = len(raw) <= limits.MAIL_BYTES and raw.count(b"\n") <= _MOST_LINES
    try:
        _deal_with(Incoming(raw if is_whole else raw[:_HEAD_BYTES]), is_whole)
    except Exception as error:
        if _is_outage(error):
            raise
        logger.warning("A message could not be read: %s", type(error).__name__)
        digest = hashlib.sha256(raw).hexdigest()
        Received.objects.get_or_create(digest=digest, defaults={"outcome": Outcome.UNREADABLE})


def _is_outage(error: Exception) -> bool:
    is_ours = isinstance(error, DataError | IntegrityError)
    return isinstance(error, DatabaseError | InterfaceError) and not is_ours


def _deal_with(message: Incoming, is_whole: bool) -> None:
    """The words are read first, since on SQLite a transaction holds up every other move."""
    if message.is_automatic:
        _note_automatic(message)
        return
    if not (token := replying.working_token(message.token)):
        _record(message, None, Outcome.NO_TOKEN)
        return
    text, bar = _read(message, token, is_whole)
    with transaction.atomic():
        list(User.objects.select_for_update(no_key=True).filter(pk=token.user_id))
        if not replying.working_token(message.token):
            _record(message, None, Outcome.NO_TOKEN)
        elif record := _record(message, token.user, Outcome.REFUSED):
            _answer(message, token, text, bar, record)


def _record(message: Incoming, user: User | None, outcome: str) -> Received | None:
    """None if it has been taken before. A process that is taking it now is waited for."""
    fields = {"sender": marks.without_tokens(message.sender), "user": user, "outcome": outcome}
    record, is_new = Received.objects.get_or_create(digest=message.digest, defaults=fields)
    return record if is_new else None


def _note_automatic(message: Incoming) -> None:
    """A bounce holds our own headers, whose secrets show that it is a real one."""
    user = None
    if message.is_bounce:
        whole = message.raw.decode("ascii", "replace")
        token = replying.working_token(marks.token_in(whole, ""))
        mailbox = Mailbox.objects.filter(token__in=marks.UNSUBSCRIBE.findall(whole)[:1]).first()
        is_for_them = mailbox and mailbox.user.email in whole.lower()
        user = token.user if token else mailbox.user if mailbox and is_for_them else None
    with transaction.atomic():
        outcome = Outcome.BOUNCE if message.is_bounce else Outcome.AUTOMATIC
        if _record(message, user, outcome) and user:
            replying.note_bounce(user)


def _read(message: Incoming, token: ReplyToken, is_whole: bool) -> tuple[str, Refusal | None]:
    """The writer's own words, and why they cannot be posted, if they cannot."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    us = Sender(name, tuple(filter(None, (address, settings.REPLY_ADDRESS))))
    keywords = mail_game(token.topic).keywords if token.topic else _NO_KEYWORDS
    try:
        text = words_of(message, us, keywords)
    except (AssertionError, ValueError):
        # Python's parser refuses some malformed HTML in these ways.
        return "", Refusal("It could not be read. Send it as plain text.", code="unreadable")
    if not is_whole or is_too_long(message):
        return text, Refusal(
            f"A message can have at most {limits.MAIL_BYTES >> 20} MB, and "
            f"{limits.MAIL_CHARACTERS:,} characters of text. Send it without attachments.",
            code="too-large",
        )
    if "\ufffd" in text:
        return text, Refusal(
            "It is not written in the character set that it names. "
            "Have your mail program send it as Unicode (UTF-8).",
            code="wrong-charset",
        )
    if _UNSUBSCRIBING.fullmatch(bare_order(text)):
        return text, Refusal(
            "To get no more mail, open “Stop this mail”, at the foot of this one.",
            code="unsubscribing",
        )
    empty = Refusal("It has no words of your own, outside the quotation.", code="empty")
    return text, None if text else empty


def _bar_to_trusting(message: Incoming, token: ReplyToken) -> Refusal | None:
    advice = (
        f"If you wrote it, send it straight from {token.address}. If not, someone has a copy of "
        "your mail: end its reply codes on your profile."
    )
    if message.sender != token.address:
        sender = marks.without_tokens(message.sender) or "no single address"
        return Refusal(f"It came from {sender}. {advice}", code="wrong-sender")
    if message.fails_dmarc:
        return Refusal(f"Its sender failed the DMARC check. {advice}", code="dmarc")
    return None


def _answer(
    message: Incoming, token: ReplyToken, text: str, bar: Refusal | None, record: Received
) -> None:
    user, report = token.user, Report()
    if distrust := _bar_to_trusting(message, token):
        report.refuse(distrust, "A reply in your name")
        record.outcome = Outcome.UNTRUSTED
    else:
        report = _play_or_refuse(token, text, bar)
        replying.resume_mail(user, actor=user)
    if report.moves:
        record.outcome = Outcome.PARTLY if report.codes else Outcome.POSTED
    record.detail = ", ".join([*report.moves, *report.codes])
    record.save()
    if message.has_attachments:
        report.lines.append(Done("Attachments are ignored: only words can be posted."))
    if report.moves or not _is_looping(user):
        replying.leave_memo(
            user,
            topic="" if distrust else token.topic,
            topic_id=token.topic_id,
            lines=[[line.sentence, line.url] for line in report.lines],
            made_ids=[line.made_id for line in report.lines if line.made_id],
            unposted_text=text if report.codes else "",
            in_reply_to="" if distrust else message.message_id,
        )


def _play_or_refuse(token: ReplyToken, text: str, bar: Refusal | None) -> Report:
    try:
        if bar is None:
            with transaction.atomic():
                return play(token, text)
    except Exception as error:
        if _is_outage(error):
            raise
        logger.exception("A reply could not be played")
    (report := Report()).refuse(bar or Refusal("The site failed. Its log says why.", code="failed"))
    return report


def _is_looping(user: User) -> bool:
    """A machine that does not say that it is one would answer each refusal, for ever."""
    recent = Received.objects.filter(user=user, received_at__gt=timezone.now() - timedelta(hours=1))
    failed = recent.filter(outcome__in=[Outcome.REFUSED, Outcome.UNTRUSTED])
    return failed.count() > limits.REFUSALS_AN_HOUR

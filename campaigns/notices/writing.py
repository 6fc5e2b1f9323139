"""Puts the games' sections into one mail, with its tokens and its place in a thread."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.utils import make_msgid, parseaddr
from typing import NamedTuple
from urllib.parse import quote

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db import IntegrityError, transaction
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.encoding import punycode

from campaigns.access import Viewer
from campaigns.models import Mailbox, MailThread, Memo, User
from campaigns.notices import smtp
from campaigns.notices.by_mail import Section, Wanted
from campaigns.notices.kinds import Need, Passage
from campaigns.notices.outbox import full_address
from campaigns.queries import can_reply
from campaigns.registry import mail_game
from campaigns.replies import marks
from campaigns.services.replying import issue_token, note_bounce
from campaigns.snapshot import snapshot


class Item(NamedTuple):
    """A need in a game that is not played by mail."""

    need: Need
    passages: list[Passage]


@dataclass
class Chapter:
    """A section, with the thread that it carries on."""

    viewer: Viewer
    section: Section
    thread: MailThread
    # What is waiting on its reader there.
    needs: Sequence[Need] = ()
    # In a mail about several games, the link that answers this one.
    reply_link: str = ""

    @property
    def takes_replies(self) -> bool:
        return self.viewer.can_play and bool(self.section.how_to_answer)

    def token_for(self, user: User) -> str:
        return issue_token(user, self.thread.topic, self.thread.topic_id, self.section.shown)


def chapter_of(user: User, topic: str, pk: int, made_ids: Sequence[int] = ()) -> Chapter | None:
    """None once they may no longer read it."""
    game, every_post = mail_game(topic), user.mail == User.Mail.EACH
    with snapshot():
        try:
            viewer, row = game.find(user, pk)
        except Http404:
            return None
        thread = user.mail_threads.filter(topic=topic, topic_id=pk).first()
        thread = thread or MailThread(user=user, campaign=viewer.campaign, topic=topic, topic_id=pk)
        section = game.section(viewer, row, Wanted(thread.mark, every_post, made_ids))
    thread.version = row.version
    return Chapter(viewer, section, thread)


def send_chapters(
    mailbox: Mailbox,
    chapters: Sequence[Chapter],
    subject: str = "",
    items: Sequence[Item] = (),
    memo: Memo | None = None,
) -> None:
    """With no subject, it has its thread's."""
    user, lone = mailbox.user, chapters[0] if len(chapters) == 1 else None
    headers = _headers(mailbox) | _threading(lone, memo)
    token = _give_tokens(user, chapters)
    context = {
        "reader": user,
        "is_notice": bool(subject),
        "chapters": chapters,
        "appendix": {one.title: one for each in chapters for one in each.section.appendix}.values(),
        "items": items,
        "memo": memo,
        "opening": token and marks.opening(token),
        "closing": marks.CLOSING,
        "asks_to_confirm": settings.REPLY_ADDRESS and not can_reply(user),
        "site": full_address(""),
        "unsubscribe": full_address(mailbox.unsubscribe_path),
    }
    again = "Re: " * (not subject and "In-Reply-To" in headers)
    subject = subject or (lone.section.title if lone else "A reply was not posted")
    message = EmailMultiAlternatives(
        again + smtp.subject_line(subject),
        render_to_string("campaigns/mail/play.txt", context),
        to=[user.email],
        reply_to=[_reply_address(token)] if token else [],
        headers=headers,
    )
    # A bare notice needs no more than text.
    if token or user.mail == User.Mail.EACH:
        html = render_to_string("campaigns/mail/play.html", context)
        message.attach_alternative(html, "text/html")
    if not smtp.send(message):
        note_bounce(user)
    for chapter in chapters:
        _carry_on(chapter, headers["Message-ID"] if lone else "")


def _carry_on(chapter: Chapter, message_id: str) -> None:
    thread = chapter.thread
    thread.mark = chapter.section.mark
    thread.first_message_id = thread.first_message_id or message_id
    thread.last_message_id = message_id or thread.last_message_id
    # Its campaign or its reader may have been deleted meanwhile.
    with suppress(IntegrityError), transaction.atomic():
        thread.save()


def _headers(mailbox: Mailbox) -> dict[str, str]:
    return {
        "List-Unsubscribe": f"<{full_address(mailbox.unsubscribe_path)}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        **smtp.AUTOMATIC,
    }


def _reply_address(token: str) -> str:
    return str(settings.REPLY_ADDRESS).replace("@", f"+{token}@")


def _give_tokens(user: User, chapters: Sequence[Chapter]) -> str:
    """E7. Returns the mail's own, or nothing if it is to invite no reply."""
    answerable = [chapter for chapter in chapters if chapter.takes_replies]
    if not (answerable and can_reply(user)):
        return ""
    if len(chapters) == 1:
        return chapters[0].token_for(user)
    for chapter in answerable:
        token = chapter.token_for(user)
        # The subject has it too, for a server that drops what follows the plus.
        chapter.reply_link = f"mailto:{_reply_address(token)}?subject={quote(f'Reply {token}')}"
    return issue_token(user, "", 0, {})


def _threading(chapter: Chapter | None, memo: Memo | None) -> dict[str, str]:
    """RFC 5322, 3.6.4. The first mail and the latest are enough for any program to thread by."""
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2] or "localhost"
    headers = {"Message-ID": make_msgid(domain=punycode(domain))}
    earlier = [chapter.thread.first_message_id, chapter.thread.last_message_id] if chapter else []
    if memo and not memo.is_reminder:
        earlier.append(memo.in_reply_to)
        headers["Auto-Submitted"] = "auto-replied"
    if earlier := list(dict.fromkeys(filter(None, earlier))):
        headers |= {"In-Reply-To": earlier[-1], "References": " ".join(earlier)}
    return headers

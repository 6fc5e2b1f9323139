"""Who can answer by mail, and whom mail still reaches."""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from campaigns import limits
from campaigns.models import Mailbox, Memo, ReplyToken, User
from campaigns.replies import marks
from campaigns.services.locking import account_locked

BOUNCES_TO_PAUSE = 3
BOUNCE_MEMORY = timedelta(days=30)
TOKEN_LIFE = timedelta(days=limits.REPLY_DAYS)


def issue_token(user: User, topic: str, topic_id: int, shown: Mapping[str, Any]) -> str:
    letters = (secrets.choice(marks.TOKEN_LETTERS) for _ in range(marks.TOKEN_LENGTH))
    secret = marks.TOKEN_PREFIX + "".join(letters)
    user.reply_tokens.create(
        digest=ReplyToken.digest_of(secret),
        address=user.email,
        topic=topic,
        topic_id=topic_id,
        shown=shown,
    )
    return secret


def working_token(secret: str) -> ReplyToken | None:
    fresh = ReplyToken.objects.filter(created_at__gt=timezone.now() - TOKEN_LIFE)
    tokens = fresh.filter(digest=ReplyToken.digest_of(secret), user__is_active=True)
    token = tokens.select_related("user").first()
    return token if token and token.address == token.user.email else None


def end_reply_tokens(user: User, *, actor: User) -> None:
    """E7. Under the lock that a reply takes, so that none is posted afterwards."""
    with account_locked(user):
        user.reply_tokens.all().delete()


def follow_new_address(user: User) -> None:
    """E7, E8: nothing that was sent to the old one counts."""
    end_reply_tokens(user, actor=user)
    resume_mail(user, actor=user)


def leave_memo(user: User, **fields: Any) -> None:
    Memo.objects.create(user=user, **fields)
    Mailbox.objects.update_or_create(user=user, defaults={"due_at": timezone.now()})


@transaction.atomic
def note_bounce(user: User) -> None:
    """E8. A reply from them shows that the address works, and starts the count again."""
    account = User.objects.select_for_update(no_key=True).filter(pk=user.pk, email=user.email)
    if not (settings.REPLY_ADDRESS and account.first()):
        return
    now, (mailbox, _) = timezone.now(), Mailbox.objects.get_or_create(user=user)
    is_recent = mailbox.bounced_at and mailbox.bounced_at > now - BOUNCE_MEMORY
    bounces = 1 + (mailbox.bounces if is_recent else 0)
    Mailbox.objects.filter(user=user).update(bounces=bounces, bounced_at=now)
    if bounces >= BOUNCES_TO_PAUSE:
        account.update(mail_paused=True)


def resume_mail(user: User, *, actor: User) -> None:
    with account_locked(user):
        User.objects.filter(pk=user.pk).update(mail_paused=False)
        Mailbox.objects.filter(user=user, bounces__gt=0).update(bounces=0, due_at=timezone.now())


def note_came_by_mail(made: Model) -> None:
    """E6. Call it in the move's own transaction, so that no page shows it otherwise."""
    type(made)._default_manager.filter(pk=made.pk).update(by_mail=True)

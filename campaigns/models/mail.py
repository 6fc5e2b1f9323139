"""Play by mail: what each person was sent, and what came back."""

import hashlib

from django.db import models
from django.utils import timezone

from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign


class MailThread(models.Model):
    """One person's mail about one game or game session."""

    user = models.ForeignKey(User, models.CASCADE, related_name="mail_threads")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=20)
    topic_id = models.BigIntegerField()
    # The topic's version when it was last looked at, and how far it has been mailed.
    version = models.PositiveIntegerField()
    mark = models.JSONField()
    first_message_id = models.TextField()
    last_message_id = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "topic", "topic_id"], name="one_thread_each")
        ]

    def __str__(self) -> str:
        return f"{self.topic} {self.topic_id}"


class ReplyToken(models.Model):
    """E7: one mail that can be answered. It outlives its campaign, so that a reply is told so."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="reply_tokens")
    address = models.EmailField()
    # Empty for a mail that is about several, or none.
    topic = models.CharField(max_length=20, blank=True)
    topic_id = models.BigIntegerField(default=0)
    # Ids, numbers and targets, in its game's own form.
    shown = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"A mail to account {self.user_id}"

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()


class Memo(models.Model):
    """A mail that someone is owed: what became of their reply, or a reminder. It goes once sent."""

    user = models.ForeignKey(User, models.CASCADE, related_name="memos")
    topic = models.CharField(max_length=20, blank=True)
    topic_id = models.BigIntegerField(default=0)
    is_reminder = models.BooleanField(default=False)
    # Each is a sentence, and a path or nothing.
    lines = models.JSONField()
    # What was posted is read as the mail is sent, so that a veto can overtake it.
    made_ids = models.JSONField(default=list)
    unposted_text = models.TextField(blank=True)
    in_reply_to = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"A memo to account {self.user_id}"


class Received(models.Model):
    """E8: one message that came in, written in the same transaction as its moves."""

    class Outcome(models.TextChoices):
        POSTED = "posted"
        PARTLY = "partly", "Partly posted"
        REFUSED = "refused"
        UNTRUSTED = "untrusted", "Not from the account's owner"
        NO_TOKEN = "no-token", "No working token"
        AUTOMATIC = "automatic", "Automatic, so ignored"
        BOUNCE = "bounce"
        UNREADABLE = "unreadable"

    digest = models.CharField(max_length=64, unique=True)
    received_at = models.DateTimeField("received", default=timezone.now, db_index=True)
    sender = models.CharField(max_length=254, blank=True, db_index=True)
    user = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="+", verbose_name="account"
    )
    outcome = models.CharField(max_length=10, choices=Outcome)
    # The names of the moves that it made, and the codes of the refusals that it met.
    detail = models.TextField(blank=True)

    class Meta:
        verbose_name = "received message"
        verbose_name_plural = "received mail"

    def __str__(self) -> str:
        return f"Message {self.pk}"


class InvitationMail(models.Model):
    """Counts towards the limits on inviting, even once its campaign or its sender has gone."""

    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    address_digest = models.CharField(max_length=64)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"An invitation sent at {self.sent_at}"

"""What is waiting to leave the site. Rows hold ids, and the words are read as they are sent."""

from collections.abc import Collection

from django.db import models
from django.utils import timezone

from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign, new_token
from campaigns.paths import path_to


class Outgoing(models.Model):
    # When there is next something to send, if there is.
    due_at = models.DateTimeField(null=True, db_index=True, editable=False)
    # Until then, a process is sending it, or it is waiting out a failure.
    held_until = models.DateTimeField(default=timezone.now, editable=False)
    failures = models.PositiveIntegerField(default=0, editable=False)
    # Why the latest try failed, if it did.
    last_failure = models.TextField(blank=True, editable=False)

    class Meta:
        abstract = True


class Letter(Outgoing):
    """Mail about an account. It is stored whole, since its link cannot be made again."""

    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.subject


class Mailbox(Outgoing):
    """Mail about what is waiting on one person."""

    user = models.OneToOneField(User, models.CASCADE, related_name="mailbox")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    digest_at = models.DateTimeField(null=True)
    # How many have bounced lately, and when the last did.
    bounces = models.PositiveIntegerField(default=0)
    bounced_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"The mail of account {self.user_id}"

    @property
    def unsubscribe_path(self) -> str:
        return path_to("unsubscribe", self.token)


class Notice(models.Model):
    """One thing that needs someone, and whether they know of it. It goes when the need does."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    key = models.CharField(max_length=100)
    noticed_at = models.DateTimeField(default=timezone.now)
    # How far the need had grown when they saw it or were mailed. None until then.
    known_up_to = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_notice_a_need")]

    def __str__(self) -> str:
        return self.key


class Webhook(Outgoing):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    url = models.TextField("address")
    # Why it has stopped. Nothing more is sent until a GM saves it again.
    problem = models.TextField(blank=True, editable=False)

    class Meta:
        verbose_name = "Discord webhook"

    def __str__(self) -> str:
        return f"The webhook of {self.campaign}"

    def get_absolute_url(self) -> str:
        return path_to("webhook", self.campaign.slug)


class FormerWebhook(Outgoing):
    """One that was replaced or removed. It posts nothing, but a veto still reaches its messages."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_webhooks")
    url = models.TextField()

    def __str__(self) -> str:
        return f"A former webhook of {self.campaign}"


class Announcement(models.Model):
    """One message in a channel. It is kept once sent, so that a veto can take the message down."""

    # It has one or the other.
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="announcements")
    former_webhook = models.ForeignKey(
        FormerWebhook, models.CASCADE, null=True, related_name="announcements"
    )
    # A key of some game's `news`, and the id to call it with.
    kind = models.CharField(max_length=20)
    row_id = models.BigIntegerField()
    message_id = models.CharField(max_length=30, blank=True)
    # How many times it has changed since the channel last matched it.
    changes = models.PositiveIntegerField(default=1)
    # Why Discord refused it. It is then set aside: until `retry_at`, a change, or a GM's word.
    problem = models.TextField(blank=True)
    retry_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["webhook", "kind", "row_id"], name="announced_once")
        ]
        indexes = [
            models.Index(
                fields=["webhook", "id"], condition=models.Q(changes__gt=0), name="to_announce"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.row_id}"

    @classmethod
    def made_for(cls, campaign_ids: Collection[int]) -> models.QuerySet["Announcement"]:
        current = Webhook.objects.filter(campaign__in=campaign_ids)
        former = FormerWebhook.objects.filter(campaign__in=campaign_ids)
        return cls.objects.filter(
            models.Q(webhook__in=current) | models.Q(former_webhook__in=former)
        )

    @classmethod
    def refused_for(cls, campaign_ids: Collection[int]) -> models.QuerySet["Announcement"]:
        return cls.made_for(campaign_ids).exclude(problem="")

"""Browsers that are told by web push what waits on their owners."""

from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import models
from django.db.models.functions import Right
from django.utils import timezone

from campaigns import limits
from campaigns.models.accounts import User
from campaigns.models.campaigns import new_token
from campaigns.models.outbox import Outgoing

STAMP_CHARACTERS = 8


class Device(Outgoing):
    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    # In the browser's cookie, which outlasts a sign-in that merely expires.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # The end of the password's hash, so that a new password ends it, however that is set.
    password_stamp = models.CharField(max_length=STAMP_CHARACTERS)
    created_at = models.DateTimeField("added", default=timezone.now)

    # The browser's subscription. `service` is a key of the setting PUSH_SERVICES.
    service = models.CharField(max_length=20)
    endpoint = models.CharField(max_length=limits.ENDPOINT_CHARACTERS, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)

    # For each thing that waits, the Unix time at which to push it, or None once that is dealt with.
    schedule = models.JSONField(default=dict)
    is_greeted = models.BooleanField(default=False)
    # Why its service refused the latest message for good, if it did.
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def in_force(cls) -> models.QuerySet["Device"]:
        stamp = Right("user__password", STAMP_CHARACTERS)
        return cls.objects.filter(user__is_active=True, password_stamp=stamp)

    @property
    def trouble(self) -> str:
        return self.last_failure or self.problem


def new_push_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:064x}"


class PushKey(models.Model):
    """The site's VAPID key (RFC 8292). Subscriptions are bound to it, so it is kept beside them."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    secret = models.CharField(max_length=64, default=new_push_key)

    def __str__(self) -> str:
        return "The push key"

    @classmethod
    def current(cls) -> "PushKey":
        return cls.objects.get_or_create(pk=1)[0]

    @property
    def private(self) -> ec.EllipticCurvePrivateKey:
        return ec.derive_private_key(int(self.secret, 16), ec.SECP256R1())

    @property
    def public(self) -> str:
        """As a browser takes it."""
        point = self.private.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        return urlsafe_b64encode(point).decode().rstrip("=")

import hashlib

from django.db import models
from django.utils import timezone

from campaigns import limits
from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign


class Token(models.Model):
    """A program's way in to the API, with no more rights than its owner has at the time."""

    class Scope(models.TextChoices):
        READ = "read", "Read only"
        PLAY = "play", "Read and play"

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    scope = models.CharField(max_length=10, choices=Scope)
    # None for all their campaigns.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    # Known only to the request that made it.
    secret = ""

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(secret: str) -> str:
        """A secret is long and random, so a slow hash would add nothing."""
        return hashlib.sha256(secret.encode()).hexdigest()

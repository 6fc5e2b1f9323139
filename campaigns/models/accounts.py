from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

from campaigns import limits
from campaigns.heraldry import arms_for


class User(AbstractUser):
    class Mail(models.TextChoices):
        NEEDED = "needed", "When I am needed"
        DIGEST = "digest", "A daily digest"
        NONE = "none", "Never"

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    arms = models.CharField(max_length=60, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    mail = models.CharField(max_length=10, choices=Mail, default=Mail.NEEDED)

    class Meta:
        verbose_name = "account"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Here, because allauth, createsuperuser and the admin each make accounts their own way.
        self.arms = self.arms or arms_for(self.username).code
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        return self.display_name or self.username

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


def name_of(user: User | None) -> str:
    """What was written by an account that is deleted stays, under this name."""
    return user.name if user else "A former player"


class Receipt(models.Model):
    """What a form's `key` made, so that sending the form again makes nothing more."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=limits.KEY_CHARACTERS)
    digest = models.CharField(max_length=64)
    made_id = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_use_of_a_key")]

    def __str__(self) -> str:
        return self.key

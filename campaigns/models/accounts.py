from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from campaigns import limits
from campaigns.heraldry import arms_for
from campaigns.models.derived import SortKey, UsernameKey
from campaigns.models.editions import NamesEdition
from campaigns.text.names import username_key, validate_username

FORMER_PLAYER = "A former player"
UNCLAIMED = "unclaimed-"
# All that one person's pages show of another's account.
_SHOWN = {"username", "display_name", "arms"}


class User(AbstractUser):
    class Mail(models.TextChoices):
        EACH = "each", "Every post"
        NEEDED = "needed", "When I am needed"
        DIGEST = "digest", "A daily digest"
        NONE = "none", "Never"

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        max_length=150,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": "That username is taken."},
    )
    # Not unique, since accounts that were made before it may share one.
    username_key = UsernameKey(of="username", db_index=True)
    sort_key = SortKey()
    display_name = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    arms = models.CharField(max_length=60, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    mail = models.CharField(max_length=10, choices=Mail, default=Mail.NEEDED)
    mail_paused = models.BooleanField("mail is paused, since it bounced", default=False)

    class Meta:
        verbose_name = "account"
        indexes = [models.Index(fields=["email"], name="accounts_by_address")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Here, because allauth, createsuperuser and the admin each make accounts their own way.
        self.arms = self.arms or arms_for(self.username).code
        self.email = self.email.lower()
        if changed := set(kwargs.get("update_fields") or ()):
            is_renamed = changed & {"username", "display_name"}
            kwargs["update_fields"] = changed | (
                {"username_key", "sort_key"} if is_renamed else set()
            )
        # Otherwise a save would bring back an account that was deleted a moment ago.
        kwargs.setdefault("force_update", self.pk is not None and not self._state.adding)
        may_look_different = not self._state.adding and (not changed or changed & _SHOWN)
        super().save(*args, **kwargs)
        if may_look_different:
            NamesEdition.renew()

    def clean(self) -> None:
        super().clean()
        namesakes = set(accounts_named(self.username).values_list("pk", flat=True))
        if namesakes and self.pk not in namesakes:
            raise ValidationError({"username": "That username is taken."})

    @property
    def name(self) -> str:
        return self.display_name or self.username

    @property
    def is_unclaimed(self) -> bool:
        """Whether it has a `StandIn`, told without a query."""
        return not self.is_active and self.username.startswith(UNCLAIMED)

    @property
    def takes_mail(self) -> bool:
        is_reachable = self.is_active and bool(self.email) and not self.mail_paused
        return is_reachable and self.mail != self.Mail.NONE

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


models.signals.post_delete.connect(lambda **_: NamesEdition.renew(), sender=User, weak=False)


def unshown(*accounts: str) -> list[str]:
    """The columns to `defer` of joined accounts that are only to be named."""
    columns = {field.name for field in User._meta.fields} - _SHOWN - {"id"}
    return [f"{account}__{column}" for account in accounts for column in sorted(columns)]


def accounts_named(username: str) -> models.QuerySet[User]:
    return User.objects.filter(username_key=username_key(username)).order_by("pk")


def name_of(user: User | None) -> str:
    """What was written by an account that is deleted stays, under this name."""
    return user.name if user else FORMER_PLAYER


class Receipt(models.Model):
    """What a form's `key` made, so that sending the form again makes nothing more."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=limits.KEY_CHARACTERS)
    digest = models.CharField(max_length=64)
    made_id = models.BigIntegerField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_use_of_a_key")]

    def __str__(self) -> str:
        return self.key

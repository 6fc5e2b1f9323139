import hashlib
import secrets
from typing import Any

from django.db import models
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from campaigns import limits
from campaigns.models.accounts import User
from campaigns.models.derived import SortKey
from campaigns.models.editions import new_edition
from campaigns.paths import path_to


class Visibility(models.TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"
    OPEN = "open"


class Role(models.TextChoices):
    """From the most trusted to the least."""

    GM = "gm", "GM"
    PLAYER = "player"
    SPECTATOR = "spectator"

    @property
    def word(self) -> str:
        """The label as it stands inside a sentence."""
        return "GM" if self == Role.GM else self.value

    def outranks(self, other: str) -> bool:
        return Role.values.index(self) < Role.values.index(other)


class Undeleted(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(deleted=False)


class Campaign(models.Model):
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    sort_key = SortKey()
    slug = models.SlugField(max_length=70, unique=True)
    description = models.TextField(blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    newcomers = models.CharField(
        "if it is open, newcomers join as",
        max_length=10,
        choices=[(role.value, f"{role.label}s") for role in (Role.PLAYER, Role.SPECTATOR)],
        default=Role.PLAYER.value,
        blank=True,
    )
    created_at = models.DateTimeField("started", default=timezone.now)
    # What it holds from before then came in an archive.
    imported_at = models.DateTimeField(null=True, editable=False)
    archived = models.BooleanField(default=False, editable=False)
    # The first move since the outbox last asked what its members are needed for.
    stirred_at = models.DateTimeField(null=True, db_index=True, editable=False)
    # The same for push, which asks sooner.
    stirred_for_push = models.BooleanField(default=False, editable=False)
    # It is hidden from everyone, and its rows are being removed a few at a time.
    deleted = models.BooleanField(default=False, editable=False)
    # How many members it has, stored so that an index can put the public ones in order.
    headcount = models.PositiveIntegerField(default=0, editable=False)
    edition = models.BigIntegerField(default=new_edition, editable=False)
    # The same for its entries and its map alone, which most moves leave as they are.
    world_edition = models.BigIntegerField(default=new_edition, editable=False)
    picture = models.ForeignKey(
        "Picture", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    map = models.ForeignKey("Picture", models.SET_NULL, null=True, editable=False, related_name="+")

    objects = Undeleted()
    with_deleted = models.Manager["Campaign"]()

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(deleted=True), name="to_remove"),
            models.Index(
                fields=["archived", "-headcount", "-id"],
                condition=models.Q(deleted=False) & ~models.Q(visibility="private"),
                name="public_campaigns",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # A row that was read a while ago must not bring its edition back.
        self.edition = self.world_edition = new_edition()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return path_to("campaign", self.slug)


class RetiredSlug(models.Model):
    """A deleted campaign's address, which no other may take. As a hash, it keeps no name."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def digest_of(slug: str) -> str:
        return hashlib.sha256(slug.encode()).hexdigest()


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(
        User, models.CASCADE, related_name="memberships", verbose_name="member"
    )
    role = models.CharField(max_length=10, choices=Role)
    joined_at = models.DateTimeField("joined", default=timezone.now)
    # When a GM last chose this role. An older invitation cannot undo that choice.
    role_set_at = models.DateTimeField(null=True, editable=False)
    # It rises with whatever is theirs alone and belongs to no topic, such as their purse.
    own_version = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = "member"
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return self.user.name

    def get_absolute_url(self) -> str:
        return path_to("company", self.campaign.slug)


class Ban(models.Model):
    """Someone who was removed, and whom no link or open door lets back in."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bans")
    user = models.ForeignKey(User, models.CASCADE, related_name="+", verbose_name="who")
    created_at = models.DateTimeField("since", default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = "barred person", "barred people"
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="barred_once")]

    def __str__(self) -> str:
        return self.user.name

    def get_absolute_url(self) -> str:
        return path_to("company", self.campaign.slug)


def members_counted() -> models.Subquery:
    """For a query of campaigns."""
    own = Membership.objects.filter(campaign=models.OuterRef("pk"))
    return models.Subquery(own.values(count=models.Func("pk", function="COUNT")))


@receiver([post_save, post_delete], sender=Membership)
def _recount(instance: Membership, **details: object) -> None:
    Campaign.objects.filter(pk=instance.campaign_id).update(headcount=members_counted())


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Invitation(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    label = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    # How many it has let in, or given a higher role.
    uses = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField("expires", null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)
    # One that is mailed works once, and proves its address, so no GM is ever shown its link.
    by_mail = models.BooleanField(default=False, editable=False)
    address = models.EmailField("sent to", blank=True, editable=False)
    used_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return f"{self.get_role_display()} invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return path_to("company", self.campaign.slug) if self.by_mail else self.path

    @property
    def path(self) -> str:
        return path_to("invitation", self.token)

    @property
    def is_usable(self) -> bool:
        has_expired = self.expires_at and self.expires_at <= timezone.now()
        return not (self.revoked_at or self.used_at or has_expired)

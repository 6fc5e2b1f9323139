from django.db import models

from campaigns import limits
from campaigns.models import Campaign, Character, SortKey, User
from campaigns.paths import path_to
from joust.rules.hands import Rank

RANK_CHOICES = [(rank.value, rank.label) for rank in Rank]


class Knight(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="knights")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    sort_key = SortKey()
    rank = models.CharField(max_length=15, choices=RANK_CHOICES, default=Rank.NORMAL.value)
    arms = models.CharField(max_length=60)
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # With no rider, the site rides.
    rider = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    # The account whose name this knight was given, which goes when that account does.
    named_for = models.ForeignKey(
        User, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    # On a knight from `access.knights_in_full`: whether deleting them would spoil a record.
    has_history: bool

    class Meta:
        ordering = ["sort_key", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name"], name="one_knight_of_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("knight", self.pk)

    @property
    def keeper_ids(self) -> list[int]:
        """Its rider, then whoever plays its character."""
        owner_id = self.character.owner_id if self.character else None
        return [user_id for user_id in (self.rider_id, owner_id) if user_id]

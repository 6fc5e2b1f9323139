from django.db import models
from django.utils import timezone

from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign, new_token
from campaigns.paths import path_to


class Import(models.Model):
    """Until it is done, its campaign is private and has no member who can sign in."""

    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="imports")
    started_at = models.DateTimeField(default=timezone.now)
    per_cent = models.PositiveSmallIntegerField(default=0)
    # The last sign of life from whatever is running it. None once it has ended.
    alive_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    failure = models.TextField(blank=True)
    # What its GM should be told.
    notes = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        if self.is_done and self.campaign:
            return self.campaign.get_absolute_url()
        return path_to("import_progress", self.pk)

    @property
    def is_done(self) -> bool:
        return not (self.alive_at or self.failure)


class StandIn(models.Model):
    """A name from an archive. Its row in the accounts has no address, and can never sign in.

    That lets every post, character and purse point to it as to anyone else, until it is claimed.
    """

    user = models.OneToOneField(User, models.CASCADE, related_name="stand_in", verbose_name="name")
    # With none, it is pruned.
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="stand_ins")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    class Meta:
        verbose_name = "unclaimed name"

    def __str__(self) -> str:
        return self.user.name

    def get_absolute_url(self) -> str:
        return path_to("claims", self.campaign.slug) if self.campaign else "/"

    @property
    def path(self) -> str:
        return path_to("claim", self.token)

from django.db import models

from campaigns.models.campaigns import Campaign
from campaigns.models.characters import Character


class Appearance(models.Model):
    """W3: a row of some game concerns an entry. It holds no words, so it can leak none."""

    entry = models.ForeignKey(Character, models.CASCADE, related_name="appearances", db_index=False)
    # The name of a game's `Annal`, and an id that means something to it.
    annal = models.CharField(max_length=12)
    row_id = models.BigIntegerField()
    at = models.DateTimeField()
    # W4. It is kept, so that the false match is not made again.
    struck = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["annal", "row_id", "entry"], name="appears_once")
        ]
        indexes = [
            models.Index(fields=["entry", "at", "row_id", "annal", "struck"], name="timelines")
        ]

    def __str__(self) -> str:
        return f"{self.entry} in {self.annal} {self.row_id}"

    def get_absolute_url(self) -> str:
        return f"{self.entry.get_absolute_url()}#happened"


class Backlog(models.Model):
    """Rows that are yet to be matched again, where a name was in too many for one move."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="backlog")
    annal = models.CharField(max_length=12)
    row_ids = models.JSONField()

    def __str__(self) -> str:
        return f"{len(self.row_ids)} of {self.annal}"


class MergedEntry(models.Model):
    """W7: the id that an entry had, and the one that its address now leads to."""

    id = models.BigIntegerField(primary_key=True)
    entry = models.ForeignKey(Character, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.pk)

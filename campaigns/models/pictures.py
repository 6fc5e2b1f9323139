"""Pictures are rows, so that they share the database's backups and reach every process."""

from django.db import models

from campaigns import limits
from campaigns.models.campaigns import Campaign
from campaigns.models.editions import new_edition
from campaigns.paths import path_to


class Picture(models.Model):
    """It belongs to the one row that points to it. Its pixels never change."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    alt = models.CharField("alternative text", max_length=limits.NOTE_CHARACTERS)
    media_type = models.CharField(max_length=20)
    # Of its largest size.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # Of all its sizes.
    weight = models.PositiveIntegerField("bytes")
    # A restored backup can bring an id back for another picture.
    stamp = models.BigIntegerField(default=new_edition, editable=False)

    def __str__(self) -> str:
        return self.alt

    def get_absolute_url(self) -> str:
        return self.address("large")

    def address(self, size: str) -> str:
        return path_to("picture", self.pk, size)


class Rendition(models.Model):
    """A picture at one size."""

    # For copying a table, since each row may be megabytes.
    ROWS_AT_A_TIME = 10

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="renditions")
    size = models.CharField(max_length=10)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "size"], name="one_of_a_size")]

    def __str__(self) -> str:
        return self.size

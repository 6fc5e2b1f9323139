from django.db import models

from campaigns.models import Campaign
from campaigns.paths import path_to
from joust.rules.passes import OURS, Scoring


class Scored(models.Model):
    """J20: a campaign's scoring, or the copy of it that a tournament or a joust keeps."""

    lance = models.PositiveSmallIntegerField("points for a lance", default=OURS.lance)
    unhorse = models.PositiveSmallIntegerField("points for an unhorsing", default=OURS.unhorse)
    helmet = models.PositiveSmallIntegerField("points for a helmet", default=OURS.helmet)
    unhorsing_ends = models.BooleanField("an unhorsing ends the joust", default=False)

    class Meta:
        abstract = True

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.lance, self.unhorse, self.helmet, self.unhorsing_ends)

    @scoring.setter
    def scoring(self, scoring: Scoring) -> None:
        self.lance, self.unhorse, self.helmet, self.unhorsing_ends = scoring

    @property
    def has_house_scoring(self) -> bool:
        return self.scoring != OURS

    @property
    def rules_path(self) -> str:
        """The rules, worded and priced for this scoring."""
        query = "?scoring=" + "".join(str(int(one)) for one in self.scoring)
        return path_to("joust_rules") + query * self.has_house_scoring


class HouseScoring(Scored):
    """A campaign with none scores by our rules."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="house_scoring")

    class Meta:
        verbose_name = verbose_name_plural = "house scoring"

    def __str__(self) -> str:
        return f"Scoring in {self.campaign}"

    def get_absolute_url(self) -> str:
        return path_to("jousts", self.campaign.slug)

    @classmethod
    def of(cls, campaign: Campaign) -> "HouseScoring":
        return cls.objects.filter(campaign=campaign).first() or cls(campaign_id=campaign.pk)

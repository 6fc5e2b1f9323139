"""What successes build, and what the GM adds to it."""

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from advancement.models.arguments import Argument
from advancement.models.sessions import KIND_CHOICES, GameSession
from campaigns.models import Campaign, Character, Contact, FoldedText
from campaigns.paths import path_to


class Entry(models.Model):
    """One thing in the chronicle. With no argument, a GM wrote it."""

    HISTORY = "history"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chronicle")
    argument = models.OneToOneField(Argument, models.CASCADE, null=True, related_name="entry")
    session = models.ForeignKey(
        GameSession, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    kind = models.CharField(
        max_length=10, choices=[(HISTORY, "History"), *KIND_CHOICES], default=HISTORY
    )
    text = models.TextField()
    folded = FoldedText(of=("text",))
    character = models.ForeignKey(
        Character, models.RESTRICT, null=True, blank=True, related_name="+"
    )
    contact = models.ForeignKey(Contact, models.RESTRICT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # W6: the address of the story or the tournament that it came from.
    source = models.CharField(max_length=60, blank=True, editable=False)
    # A GM has since put it in their own words, which a renaming then leaves alone.
    reworded = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = "chronicle entry"
        verbose_name_plural = "chronicle"

    def __str__(self) -> str:
        return Truncator(self.text).chars(60)

    def get_absolute_url(self) -> str:
        return path_to("chronicle", self.campaign.slug)

    @property
    def chapter(self) -> str:
        return str(self.session or "Before the first session")

    @property
    def origin(self) -> str:
        """For one that no argument made."""
        if not self.source:
            return "written by a GM"
        return "from the lists" if self.source.startswith("/tournaments/") else "from a story"

    @property
    def permalink(self) -> str:
        """The chronicle, narrowed so that the entry is on its first page."""
        session = f"&session={self.session_id}" if self.session_id else ""
        return f"{self.get_absolute_url()}?kind={self.kind}{session}#entry-{self.pk}"


class Hook(models.Model):
    """Something for a GM to build an adventure on. No player ever sees one."""

    class Status(models.TextChoices):
        OPEN = "open"
        PLANNED = "planned"
        USED = "used"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hooks")
    argument = models.OneToOneField(Argument, models.CASCADE, null=True, related_name="hook")
    text = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    session = models.ForeignKey(
        GameSession, models.SET_NULL, null=True, blank=True, related_name="hooks"
    )
    # A GM made it of a failure, before the success that it now stands for.
    predates_success = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return Truncator(self.text).chars(60)

    def get_absolute_url(self) -> str:
        return path_to("hooks", self.campaign.slug)

    @property
    def used(self) -> bool:
        return self.status == self.Status.USED

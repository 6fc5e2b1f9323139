from functools import cached_property, reduce
from operator import or_

from django.db import models

from advancement.rules.prompts import (
    ARGUING_PHASES,
    DESTINATIONS,
    PERSONAL_KINDS,
    Kind,
    Phase,
    moment,
)
from campaigns import limits
from campaigns.models import Campaign, Topic
from campaigns.paths import path_to

KIND_CHOICES = [(kind.value, kind.label) for kind in Kind]
PHASE_CHOICES = [(phase.value, phase.label) for phase in Phase]
ARGUING_PHASE_CHOICES = [(phase.value, phase.label) for phase in ARGUING_PHASES]


class Prompt(models.Model):
    """A question in a campaign's library."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prompts")
    text = models.CharField(max_length=limits.NOTE_CHARACTERS)
    kind = models.CharField(max_length=10, choices=KIND_CHOICES)
    phase = models.CharField("usual phase", max_length=10, choices=ARGUING_PHASE_CHOICES)
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return path_to("prompts", self.campaign.slug)

    @property
    def destination(self) -> str:
        return DESTINATIONS[self.kind]


class GameSession(Topic):
    TOPIC = "sessions"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    number = models.PositiveIntegerField(blank=True)
    title = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    starts_at = models.DateTimeField("date", null=True, blank=True)
    # The zone that the date was typed in, so that editing it shows the same clock time.
    time_zone = models.CharField(max_length=64, blank=True)
    phase = models.CharField(max_length=10, choices=PHASE_CHOICES, default=Phase.PLANNED.value)
    notes = models.TextField("private notes", blank=True)
    # When it first came to the table. What has happened since is the next one's "Previously".
    played_at = models.DateTimeField(null=True, editable=False)
    reminded_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_session_a_number")
        ]

    def __str__(self) -> str:
        return f"Session {self.number}: {self.title}" if self.title else f"Session {self.number}"

    def get_absolute_url(self) -> str:
        return path_to("session", self.pk)

    @property
    def takes_arguments(self) -> bool:
        return self.phase in ARGUING_PHASES

    @cached_property
    def hooked_ids(self) -> set[int]:
        """Its arguments that have a hook, or whose try before or after has."""
        links = ("hook", "retries__hook", "retry_of__hook")
        hooked = reduce(or_, (models.Q(**{f"arguments__{one}__isnull": False}) for one in links))
        return set(self.picks.filter(hooked).values_list("arguments", flat=True))


class Pick(models.Model):
    """A prompt as it is asked in one phase of one game session.

    It has its own copy of the words, so that editing the library never changes what was answered.
    """

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="picks")
    prompt = models.ForeignKey(Prompt, models.CASCADE, related_name="picks")
    phase = models.CharField(max_length=10, choices=ARGUING_PHASE_CHOICES)
    text = models.CharField(max_length=limits.NOTE_CHARACTERS)
    kind = models.CharField(max_length=10, choices=KIND_CHOICES)

    class Meta:
        ordering = ["-phase", "prompt_id"]
        constraints = [
            models.UniqueConstraint(fields=["session", "prompt", "phase"], name="one_pick_a_phase")
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def moment(self) -> tuple[int, int]:
        return moment(self.session.number, self.phase)

    @property
    def names_a_character(self) -> bool:
        return self.kind in PERSONAL_KINDS

    @property
    def destination(self) -> str:
        return DESTINATIONS[self.kind]

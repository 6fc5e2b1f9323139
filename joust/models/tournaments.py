from functools import cached_property

from django.db import models

from campaigns import limits
from campaigns.models import Campaign, Topic
from campaigns.paths import path_to
from joust.models.knights import Knight
from joust.models.scoring import Scored
from joust.rules.brackets import Format
from joust.rules.hands import Way
from joust.rules.plans import Plan, plan_for

WAY_CHOICES = [(way.value, way.label) for way in Way]


class Tournament(Topic, Scored):
    TOPIC = "tournaments"
    # What a change of `crowd_version` is published as.
    CROWD = "crowds"

    class Status(models.TextChoices):
        ENTRIES = "entries", "Taking entries"
        RUNNING = "running", "Under way"
        FINISHED = "finished"

    class Seeding(models.TextChoices):
        HAND = "hand", "By hand"
        RANK = "rank", "By rank"
        LOT = "lot", "By lot"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    # The id of the game session that it is held in, which the registry's `chronicler` knows.
    session = models.BigIntegerField(null=True, editable=False)
    format = models.CharField(
        max_length=12, choices=[(form.value, form.label) for form in Format], default="single"
    )
    way = models.CharField(max_length=5, choices=WAY_CHOICES, default=Way.RANK.value)
    seeding = models.CharField(max_length=5, choices=Seeding, default=Seeding.HAND)
    third_place = models.BooleanField("a joust for third place", default=False)
    # Each is null for the usual number, and in any other format.
    rounds = models.PositiveSmallIntegerField("rounds of a Swiss", null=True, blank=True)
    groups = models.PositiveSmallIntegerField(null=True, blank=True)
    advance = models.PositiveSmallIntegerField("going on from each group", null=True, blank=True)
    players_may_enter = models.BooleanField(default=True)
    clock = models.PositiveIntegerField("seconds to choose a card", null=True, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.ENTRIES)
    champion = models.ForeignKey(Knight, models.RESTRICT, null=True, related_name="+")
    # A `Pairing` for each round that was paired in play.
    pairings = models.JSONField(default=list)
    # A Swiss round has ended, and the next is being worked out, outside the lock.
    awaits_pairing = models.BooleanField(default=False, db_index=True)
    # While it runs by itself: the seconds between passes, and when the next joust is dealt.
    pace = models.PositiveSmallIntegerField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    # It is ridden for whoever comes to its stands, and counts for nothing.
    is_exhibition = models.BooleanField(default=False, editable=False)
    watch_token = models.CharField(max_length=32, blank=True, db_index=True)
    # The first in the order of play that has yet to be dealt.
    next_joust = models.ForeignKey("Joust", models.SET_NULL, null=True, related_name="+")
    # It rises with each bet and each new guest, which only the hall's pages show.
    crowd_version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("tournament", self.pk)

    @property
    def is_knockout(self) -> bool:
        return self.format in (Format.SINGLE, Format.DOUBLE)

    @property
    def is_swiss(self) -> bool:
        return self.format == Format.SWISS

    @property
    def has_a_bracket(self) -> bool:
        return self.is_knockout or self.format == Format.GROUPS

    def plan(self, knights: int) -> Plan:
        return plan_for(
            self.format, knights, self.third_place, self.rounds, self.groups, self.advance
        )

    @property
    def takes_entries(self) -> bool:
        return self.status == self.Status.ENTRIES

    @cached_property
    def knight_count(self) -> int:
        """A list of tournaments annotates this."""
        return self.entrants.count()

    @cached_property
    def ridden_ids(self) -> set[int]:
        """The knights of its jousts that were dealt, and stand."""
        dealt = self.jousts.filter(status__in=["riding", "finished"])
        return {pk for pair in dealt.values_list("first", "second") for pk in pair}

    @cached_property
    def has_a_deal(self) -> bool:
        """A list of tournaments annotates this too."""
        return self.jousts.exclude(dealt_at=None).exists()


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    knight = models.ForeignKey(Knight, models.RESTRICT, related_name="entries")
    seed = models.PositiveSmallIntegerField()
    withdrawn = models.BooleanField(default=False)
    # Set while the tournament is finished.
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["seed"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "knight"], name="one_entry_a_knight")
        ]

    def __str__(self) -> str:
        return self.knight.name

    def get_absolute_url(self) -> str:
        return path_to("tournament", self.tournament_id)

    @property
    def may_be_replaced(self) -> bool:
        is_over = self.withdrawn or self.tournament.status == Tournament.Status.FINISHED
        return not is_over and self.knight_id not in self.tournament.ridden_ids

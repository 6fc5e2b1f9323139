from dataclasses import asdict
from functools import cached_property

from django.db import models
from django.utils import timezone

from campaigns import limits
from campaigns.models import Campaign, Picture, Role, Topic, User
from campaigns.paths import path_to
from matrix.rules.play import Table
from matrix.rules.reading import Reading, write_stretches
from matrix.rules.scenario import Scenario
from matrix.rules.world import Element, World


class Game(Topic):
    TOPIC = "games"

    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="games")
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)

    # The scenario, as it was typed.
    title = models.CharField(max_length=limits.NAME_CHARACTERS)
    backstory = models.TextField(blank=True)
    problem = models.TextField(blank=True)
    cast = models.TextField(blank=True)
    locations = models.TextField(blank=True)

    element_cap = models.PositiveSmallIntegerField(null=True, blank=True)
    enforce_length = models.BooleanField(default=True)
    quiet_days = models.PositiveSmallIntegerField(
        "days of quiet before a nudge", null=True, blank=True, default=3
    )
    epilogue = models.TextField(blank=True)
    # W5.
    stands_apart = models.BooleanField("it stands apart from the world", default=False)
    picture = models.ForeignKey(
        Picture, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    map = models.ForeignKey(Picture, models.SET_NULL, null=True, editable=False, related_name="+")
    # For each location on that map, by its name's key, per cent from the left and from the top.
    pins = models.JSONField(default=dict, editable=False)

    # The state of play, kept here so that a move never has to read the whole thread.
    opening_elements = models.JSONField(default=list)
    elements = models.JSONField(default=list)
    # For each name that the host has replaced, by its key, the new one. No page or export has it.
    former_names = models.JSONField(default=dict)
    latest_addition = models.ForeignKey("Action", models.SET_NULL, null=True, related_name="+")
    wait_waived = models.BooleanField(default=False)
    post_count = models.PositiveIntegerField(default=0)
    action_count = models.PositiveIntegerField("actions", default=0)
    scene_count = models.PositiveIntegerField(default=0)
    last_post_at = models.DateTimeField("last post", default=timezone.now)
    # The position of the last nudge, and when the next is due, if one is.
    nudge_position = models.PositiveIntegerField(default=0)
    nudge_at = models.DateTimeField(null=True, db_index=True)
    # When its clock last started again. Days in which nobody could post are not quiet ones.
    resumed_at = models.DateTimeField(null=True)
    reminded_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return path_to("game", self.pk)

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_closed(self) -> bool:
        return self.status == self.Status.CLOSED

    @cached_property
    def objected_ids(self) -> set[int]:
        """The actions with an open request for a veto."""
        return set(self.veto_requests.filter(answered=False).values_list("action", flat=True))

    @cached_property
    def gm_ids(self) -> set[int]:
        """Those who can sign in, and so answer a request."""
        gms = self.campaign.memberships.filter(role=Role.GM, user__is_active=True)
        return set(gms.values_list("user", flat=True))

    @property
    def is_nudged(self) -> bool:
        """Whether the site has asked "What happens next?" since the story last moved."""
        latest = self.latest_addition
        return self.nudge_position > (latest.post.position if latest else 0)

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.title, self.backstory, self.problem, self.cast, self.locations)

    @property
    def table(self) -> Table:
        latest = self.latest_addition
        return Table(self.is_open, latest.as_version() if latest else None, self.wait_waived)

    @property
    def opening_world(self) -> World:
        return World(tuple(Element(**stored) for stored in self.opening_elements))

    @property
    def world(self) -> World:
        return World(tuple(Element(**stored) for stored in self.elements))

    @world.setter
    def world(self, world: World) -> None:
        self.elements = [asdict(element) for element in world.elements]


class Problem(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="problems")
    text = models.TextField()
    is_opening = models.BooleanField(default=False)
    solved = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(is_opening=True), name="one_opening_problem"
            )
        ]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return path_to("game", self.game_id)


class Offer(models.Model):
    """W6: what a closed story's host has for the world, until a GM takes it or turns it down."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="offer")
    offered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # The elements' names.
    elements = models.JSONField(default=list)
    ending = models.TextField(blank=True)
    # The game's version when it was made.
    made_in = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"The offer of {self.game}"


class Player(models.Model):
    """Someone who has joined a game by posting, and has not stepped out."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="players")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.user.name


class Bookmark(models.Model):
    """The posts that someone has been shown: all up to `position`, and some beyond it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="bookmarks")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    # As "12-15,20-20". They are counted too, so that the database can say how many are unread.
    beyond = models.TextField(blank=True, default="")
    beyond_count = models.PositiveIntegerField(default=0)
    # Until they next post, the game is not waiting on them.
    stepped_out = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_bookmark_each")]

    def __str__(self) -> str:
        return f"Post {self.position}"

    @property
    def reading(self) -> Reading:
        return Reading.stored(self.position, self.beyond)

    @reading.setter
    def reading(self, reading: Reading) -> None:
        self.position, self.beyond = reading.position, write_stretches(reading.beyond)
        self.beyond_count = reading.count - reading.position


class OriginalRules(models.Model):
    """Chris Engle's own text, which the site's owner may paste in."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    text = models.TextField(help_text="Shown beside our wording wherever the rules appear.")

    class Meta:
        verbose_name = verbose_name_plural = "original rules"

    def __str__(self) -> str:
        return "Chris Engle's text"

from fractions import Fraction

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Topic, User
from campaigns.paths import path_to
from campaigns.prose import isolated
from joust.models.knights import RANK_CHOICES, Knight
from joust.models.scoring import Scored
from joust.models.tournaments import WAY_CHOICES, Tournament
from joust.rules import odds
from joust.rules.cards import since_shuffle
from joust.rules.hands import Way, has_a_choice
from joust.rules.passes import Outcome, Score, score_joust, score_pass

# A joust that still holds its place in a draw.
STANDING = ~models.Q(status__in=["cancelled", "annulled"])


class Joust(Topic, Scored):
    """Its two sides are 0 and 1. Its way, scoring, ranks and riders are fixed when bets open."""

    TOPIC = "jousts"

    class Status(models.TextChoices):
        CHALLENGED = "challenged", "Waiting to be accepted"
        PENDING = "pending"
        RIDING = "riding"
        FINISHED = "finished"
        WALKOVER = "walkover"
        CANCELLED = "cancelled"
        ANNULLED = "annulled"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="jousts")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="jousts")
    # The id of the game session that it is held in, which the registry's `chronicler` knows.
    session = models.BigIntegerField(null=True, editable=False)
    match = models.CharField(max_length=10, blank=True)
    label = models.CharField("round", max_length=30, default="Friendly")
    started_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # The ids of the players who have yet to accept a friendly.
    awaiting = models.JSONField(default=list)

    way = models.CharField(max_length=5, choices=WAY_CHOICES)
    knockout = models.BooleanField(default=False)
    first = models.ForeignKey(Knight, models.RESTRICT, related_name="+")
    second = models.ForeignKey(Knight, models.RESTRICT, related_name="+")
    first_rank = models.CharField(max_length=15, choices=RANK_CHOICES)
    second_rank = models.CharField(max_length=15, choices=RANK_CHOICES)
    first_rider = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    second_rider = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    closed_to_bets = models.BooleanField(default=False)
    # J13: secret until the joust ends. `hands` and `discards` for each side, the rest of the
    # `deck`, and the card that each side has `chosen` for this pass.
    deal = models.JSONField(default=dict)
    # For each pass, its two `cards`, and the sides that were `late`.
    passes = models.JSONField(default=list)
    first_points = models.PositiveSmallIntegerField(default=0)
    second_points = models.PositiveSmallIntegerField(default=0)
    winning_side = models.PositiveSmallIntegerField(null=True)
    # Set if it was cancelled because this side would not accept the challenge.
    declining_side = models.PositiveSmallIntegerField(null=True)
    yielded = models.BooleanField(default=False)
    annul_reason = models.TextField(blank=True)

    # Seconds that a rider has to choose, and seconds between passes that need no choice.
    clock = models.PositiveIntegerField(null=True)
    pace = models.PositiveSmallIntegerField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    dealt_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "match"], condition=STANDING, name="one_joust_a_match"
            )
        ]
        indexes = [models.Index(fields=["campaign", "status"], name="jousts_in_a_state")]

    def __str__(self) -> str:
        return f"{isolated(self.first.name)} against {isolated(self.second.name)}"

    def get_absolute_url(self) -> str:
        return path_to("joust", self.pk)

    @property
    def knights(self) -> tuple[Knight, Knight]:
        return self.first, self.second

    @property
    def knight_ids(self) -> tuple[int, int]:
        return self.first_id, self.second_id

    @property
    def ranks(self) -> tuple[str, str]:
        return self.first_rank, self.second_rank

    @property
    def rider_ids(self) -> tuple[int | None, int | None]:
        return self.first_rider_id, self.second_rider_id

    @property
    def winner_id(self) -> int | None:
        has_winner = self.winning_side is not None and self.status != self.Status.ANNULLED
        return self.knight_ids[self.winning_side or 0] if has_winner else None

    @property
    def yielder(self) -> Knight | None:
        return self.knights[1 - (self.winning_side or 0)] if self.yielded else None

    @property
    def decliner(self) -> Knight | None:
        return None if self.declining_side is None else self.knights[self.declining_side]

    @property
    def score(self) -> Score:
        cards = [one["cards"] for one in self.passes]
        return score_joust(cards, knockout=self.knockout, scoring=self.scoring)

    @property
    def outcomes(self) -> list[Outcome]:
        return [score_pass(*one["cards"]) for one in self.passes]

    @property
    def ended_by_unhorsing(self) -> bool:
        """J20: its winner is then the knight still mounted, whatever the points."""
        return self.scoring.ended_by(self.outcomes) is not None

    @property
    def chances(self) -> tuple[Fraction, Fraction]:
        return odds.chances(self.way, self.ranks, knockout=self.knockout, scoring=self.scoring)

    @property
    def takes_bets(self) -> bool:
        return self.status == self.Status.PENDING and not self.closed_to_bets

    @property
    def has_no_fair_odds(self) -> bool:
        """J20: when an unhorsing ends it, the order in which a rider plays matters."""
        return self.unhorsing_ends and bool(self.choosers)

    @property
    def choosers(self) -> list[int]:
        """The sides on which a person chooses the card for the next pass."""
        return [
            side
            for side in (0, 1)
            if self.rider_ids[side] and has_a_choice(self.way, self.ranks[side], len(self.passes))
        ]

    @property
    def waiting_sides(self) -> list[int]:
        if self.status != self.Status.RIDING:
            return []
        return [side for side in self.choosers if self.deal["chosen"][side] is None]

    @property
    def needs_a_person(self) -> bool:
        return self.way == Way.REAL or bool(self.choosers)

    @property
    def is_called_by_hand(self) -> bool:
        return self.status == self.Status.RIDING and self.pace is None and self.way != Way.REAL

    @property
    def shown_since_shuffle(self) -> list[str]:
        return since_shuffle([card for one in self.passes for card in one["cards"]])

    def may_back(self, user_id: int, side: int) -> bool:
        """J18: never against a knight that they own or ride."""
        return user_id not in (*self.knights[1 - side].keeper_ids, self.rider_ids[1 - side])

    def cards_left(self, side: int) -> list[str]:
        shown = {one["cards"][side] for one in self.passes}
        return [card for card in self.deal["hands"][side] if card not in shown]


class Horse(models.Model):
    """J10. Rows are only added: an annulment adds one with a count of -1."""

    joust = models.ForeignKey(Joust, models.CASCADE, related_name="horses")
    winner = models.ForeignKey(Knight, models.RESTRICT, related_name="horses_won")
    loser = models.ForeignKey(Knight, models.RESTRICT, related_name="horses_lost")
    count = models.SmallIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["joust", "winner", "count"], name="one_horse_a_joust")
        ]

    def __str__(self) -> str:
        return f"The horse of {self.loser}"

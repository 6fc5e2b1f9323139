"""S1 to S6: an audience with no accounts, and purses for one tournament alone."""

import hashlib
import secrets

from django.db import models

from campaigns import limits
from campaigns.paths import path_to
from joust.models.jousts import Joust
from joust.models.tournaments import Tournament

# None is easily taken for another, on a screen across a hall.
_CODE_SIGNS = "abcdefghjkmnpqrstuvwxyz23456789"
USUAL_WAIT = 20


def new_code() -> str:
    return "".join(secrets.choice(_CODE_SIGNS) for _ in range(8))


class Stands(models.Model):
    """Closing them keeps the address and the purses, for when they open again."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="stands")
    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    is_open = models.BooleanField("open", default=True)
    wait = models.PositiveSmallIntegerField("seconds for bets", default=USUAL_WAIT)
    gate_shut = models.BooleanField("shut to newcomers", default=False)
    hides_nicknames = models.BooleanField(default=False)
    forget_at = models.DateTimeField(null=True, db_index=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "stands"

    def __str__(self) -> str:
        return f"The stands of {self.tournament}"

    def get_absolute_url(self) -> str:
        return path_to("guests", self.tournament_id)

    @property
    def path(self) -> str:
        return path_to("seat", self.code)


class Guest(models.Model):
    stands = models.ForeignKey(Stands, models.CASCADE, related_name="guests")
    # From 1, in the order that they came. It stands for a nickname that is hidden.
    number = models.PositiveSmallIntegerField()
    nickname = models.CharField(max_length=limits.NICKNAME_CHARACTERS)
    nickname_key = models.TextField(editable=False)
    # Of their cookie.
    digest = models.CharField(max_length=32, editable=False)
    # The sum of their ledger. A stake leaves it only when its bet is settled.
    coins = models.BigIntegerField()
    removed = models.BooleanField(default=False)
    # It rises with each of their bets, so that their phone can tell the newer of two answers.
    version = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stands", "nickname_key"], name="one_of_a_nickname"),
            models.UniqueConstraint(fields=["stands", "digest"], name="one_seat_a_browser"),
        ]
        indexes = [models.Index(fields=["stands", "-coins", "id", "removed"], name="fattest")]

    def __str__(self) -> str:
        return self.nickname

    def get_absolute_url(self) -> str:
        return self.stands.get_absolute_url()

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32] if secret else ""


class GuestBet(models.Model):
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="bets")
    joust = models.ForeignKey(Joust, models.CASCADE, related_name="guest_bets")
    side = models.PositiveSmallIntegerField()
    stake = models.PositiveBigIntegerField()
    payout = models.PositiveBigIntegerField()
    # None until it is settled.
    returned = models.PositiveBigIntegerField(null=True)
    # Each `[key, side, stake]` that it has been, so that a late copy of one changes nothing.
    sent = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["joust", "guest"], name="one_bet_a_guest")]
        indexes = [
            models.Index(fields=["guest"], condition=models.Q(returned=None), name="open_bets")
        ]

    def __str__(self) -> str:
        return f"{self.guest}: {self.stake}"


class GuestRow(models.Model):
    """A guest's ledger, which is only ever added to."""

    class Kind(models.TextChoices):
        OPENING = "opening", "Opening purse"
        SETTLEMENT = "settlement", "Won or lost"
        TOP_UP = "top_up", "Top-up"
        REVERSAL = "reversal", "Annulled"
        TAKEN_BACK = "taken_back", "Top-up taken back"

    guest = models.ForeignKey(Guest, models.CASCADE, related_name="ledger")
    joust = models.ForeignKey(Joust, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField()

    class Meta:
        verbose_name, verbose_name_plural = "row", "ledger"
        constraints = [
            models.UniqueConstraint(
                fields=["joust", "guest", "kind"],
                condition=models.Q(kind__in=["settlement", "reversal"]),
                name="a_guest_is_paid_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.amount:+}"

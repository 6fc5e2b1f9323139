from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Membership, User
from campaigns.paths import path_to
from campaigns.prose import isolated
from joust.models.jousts import Joust


class Book(models.Model):
    """A campaign with no book takes wagers."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="book")
    is_open = models.BooleanField("takes wagers", default=True)

    class Meta:
        verbose_name = "wager setting"

    def __str__(self) -> str:
        return f"Wagers in {self.campaign}"

    def get_absolute_url(self) -> str:
        return path_to("purses", self.campaign.slug)


class Purse(Membership):
    """A member, as the admin lists them with their coins."""

    class Meta:
        proxy = True

    def get_absolute_url(self) -> str:
        return path_to("purses", self.campaign.slug)


class Bet(models.Model):
    joust = models.ForeignKey(Joust, models.CASCADE, related_name="bets")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    laid_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    side = models.PositiveSmallIntegerField()
    stake = models.PositiveBigIntegerField()
    # What a win returns, fixed when the bet is laid.
    payout = models.PositiveBigIntegerField()
    # What was in fact returned. None until it is settled.
    returned = models.PositiveBigIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.stake} on {isolated(self.joust.knights[self.side].name)}"

    @property
    def backed_the_winner(self) -> bool:
        """At short odds, a small stake wins no more than itself. A walkover is no win (J19)."""
        return self.joust.dealt_at is not None and self.joust.winning_side == self.side


class LedgerRow(models.Model):
    """J16: a purse is the sum of these, and they are only ever added to."""

    class Kind(models.TextChoices):
        OPENING = "opening", "Opening purse"
        GRANT = "grant", "From the GM"
        STAKE = "stake"
        RETURN = "return", "Returned"
        REVERSAL = "reversal", "Annulled"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField()
    bet = models.ForeignKey(Bet, models.CASCADE, null=True, related_name="+")
    note = models.TextField(blank=True)
    created_at = models.DateTimeField("when", default=timezone.now)

    class Meta:
        verbose_name = "ledger row"
        verbose_name_plural = "ledger"
        constraints = [
            models.UniqueConstraint(fields=["bet", "kind"], name="a_bet_is_settled_once"),
            models.UniqueConstraint(
                fields=["campaign", "user"],
                condition=models.Q(kind="opening"),
                name="one_opening_purse",
            ),
        ]
        # It holds all that a purse is summed from.
        indexes = [models.Index(fields=["campaign", "user", "kind", "amount"], name="purse_rows")]

    def __str__(self) -> str:
        return f"{self.occasion}: {self.amount:+}"

    def get_absolute_url(self) -> str:
        return path_to("purses", self.campaign.slug)

    @property
    def occasion(self) -> str:
        is_win = self.kind == self.Kind.RETURN and self.bet and self.bet.backed_the_winner
        return "Won" if is_win else self.get_kind_display()

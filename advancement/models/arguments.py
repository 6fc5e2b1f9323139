from django.db import models
from django.utils import timezone

from advancement.models.sessions import Pick
from advancement.rules import odds
from advancement.rules.arguments import State, Status, after_because, bar_to_changing
from advancement.rules.prompts import Kind
from campaigns import limits
from campaigns.models import Character, Contact, FoldedText, User, name_of
from campaigns.paths import path_to

# An argument that takes up its maker's one answer to a prompt.
STANDING = models.Q(withdrawn=False, struck=False)


class Argument(models.Model):
    pick = models.ForeignKey(Pick, models.CASCADE, related_name="arguments", verbose_name="prompt")
    # None for a player with no account, whom `character` then stands for.
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at_table = models.BooleanField(default=False)
    by_mail = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    retry_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="retries")
    attempt = models.PositiveIntegerField(default=1)

    text = models.TextField()
    because = models.TextField(blank=True)
    folded = FoldedText(of=("text", "because"))
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    # A bond may name someone new, who becomes a contact only if it succeeds.
    contact_name = models.CharField(max_length=limits.NAME_CHARACTERS, blank=True)
    contact = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="+")
    made_contact = models.BooleanField(default=False)

    target = models.PositiveSmallIntegerField(null=True, blank=True)
    note = models.TextField(blank=True)
    changed_in = models.PositiveIntegerField(default=0)

    die = models.PositiveSmallIntegerField(null=True)
    die_is_real = models.BooleanField(default=False)
    mistyped_dice = models.JSONField(default=list)
    rolled_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    rolled_at = models.DateTimeField(null=True)

    lapsed = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    struck = models.BooleanField(default=False)
    struck_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    strike_reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pick", "author"], condition=STANDING, name="one_argument_a_player"
            ),
            models.UniqueConstraint(fields=["retry_of"], condition=STANDING, name="one_retry"),
            models.CheckConstraint(
                condition=models.Q(target=None) | models.Q(target__range=(1, 20)),
                name="d20_target",
                violation_error_message="The target must be a whole number from 1 to 20.",
            ),
            models.CheckConstraint(
                condition=models.Q(die=None) | models.Q(die__range=(1, 20), target__isnull=False),
                name="d20_against_a_target",
            ),
        ]

    def __str__(self) -> str:
        return f"The argument of {self.speaker}"

    def get_absolute_url(self) -> str:
        return f"{path_to('session', self.pick.session_id)}#argument-{self.pk}"

    @property
    def speaker(self) -> str:
        if self.at_table and self.character and not self.author:
            return self.character.name
        return name_of(self.author)

    @property
    def player_id(self) -> int | None:
        """Its author, or else whoever now plays the character that it was entered for."""
        character = self.character if self.at_table else None
        return self.author_id or (character.owner_id if character else None)

    @property
    def contact_now(self) -> str:
        """The name that its contact has now, or that they would be given."""
        return self.contact.name if self.contact else self.contact_name

    @property
    def why(self) -> str:
        return after_because(self.because)

    @property
    def state(self) -> State:
        return State(
            target=self.target,
            die=self.die,
            die_is_real=self.die_is_real,
            sent_back=bool(self.note),
            lapsed=self.lapsed,
            withdrawn=self.withdrawn,
            struck=self.struck,
            changed_in=self.changed_in,
        )

    @property
    def status(self) -> Status:
        return self.state.status

    @property
    def is_undecided(self) -> bool:
        return not bar_to_changing(self.state)

    @property
    def is_failed_rumour(self) -> bool:
        return self.status == Status.FAILED and self.pick.kind == Kind.RUMOUR

    @property
    def chance(self) -> int | None:
        return odds.chance(self.target) if self.target else None

from django.db import models
from django.utils import timezone

from campaigns import limits
from campaigns.models import FoldedText, User
from campaigns.paths import path_to
from matrix.models.games import Game, Problem
from matrix.rules.play import Status, Version, verdict
from matrix.rules.world import Effects, Element, Move, shown_labels


class Post(models.Model):
    """One entry in a thread. Posts are never deleted, so positions have no gaps."""

    class Kind(models.TextChoices):
        ACTION = "action"
        REMARK = "remark"
        SCENARIO = "scenario"
        PROMPT = "prompt"
        # The site's own prompt, in a game that has gone quiet.
        NUDGE = "nudge"
        PROBLEM = "problem"
        SOLUTION = "solution"
        WAIVER = "waiver"
        HANDOVER = "handover"
        RULING = "ruling"
        CLOSING = "closing"
        REOPENING = "reopening"

    game = models.ForeignKey(Game, models.CASCADE, related_name="posts")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)
    by_host = models.BooleanField(default=False)
    by_mail = models.BooleanField(default=False)
    text = models.TextField(blank=True)
    folded = FoldedText(of=("text",))
    # Whom a prompt, a waiver or a handover names.
    addressee = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    problem = models.ForeignKey(Problem, models.CASCADE, null=True, related_name="+")
    removed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # The game's version when anything that this post shows last changed.
    version = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="one_post_a_place")
        ]
        indexes = [
            models.Index(fields=["game", "version"], name="posts_changed_since"),
            models.Index(fields=["author", "game", "position"], name="posts_by_author"),
        ]

    def __str__(self) -> str:
        return f"Post {self.position}"

    def get_absolute_url(self) -> str:
        return f"{path_to('game', self.game_id)}?at={self.position}#post-{self.position}"


class Remark(Post):
    """A post, as the admin lists those that are remarks."""

    class Meta:
        proxy = True


class Action(models.Model):
    """One version of a scene: an action, or a rewrite of one. Its post holds the text."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="actions")
    post = models.OneToOneField(Post, models.CASCADE, related_name="action")
    number = models.PositiveIntegerField()
    scene = models.PositiveIntegerField()
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    current = models.BooleanField(default=True)

    focus = models.CharField(max_length=limits.NAME_CHARACTERS)
    focus_kind = models.CharField(max_length=10)
    introduces = models.JSONField(default=list)
    moves = models.JSONField(default=list)
    changes_world = models.BooleanField(default=False)

    earlier_texts = models.JSONField(default=list)
    # The game's versions when it was posted, and when it was last corrected.
    added_in = models.PositiveIntegerField()
    written_in = models.PositiveIntegerField()
    # Set when it is denied: a hash of the text without case, spacing or punctuation.
    denied_gist = models.CharField(max_length=64, blank=True)
    vetoed = models.BooleanField(default=False)
    vetoed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    veto_reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_action_a_number"),
            models.UniqueConstraint(
                fields=["game", "scene"],
                condition=models.Q(current=True),
                name="one_current_version",
            ),
        ]
        indexes = [
            models.Index(fields=["game", "scene"], name="versions_of_a_scene"),
            models.Index(fields=["game", "denied_gist"], name="denied_texts"),
            models.Index(fields=["game"], condition=models.Q(vetoed=True), name="vetoed_versions"),
        ]

    def __str__(self) -> str:
        return f"#{self.number}"

    def get_absolute_url(self) -> str:
        return self.post.get_absolute_url()

    @property
    def text(self) -> str:
        return self.post.text

    @property
    def dice(self) -> tuple[int, int] | None:
        return self.roll.dice if hasattr(self, "roll") else None

    @property
    def status(self) -> Status:
        return self.as_version().status

    @property
    def diff_base(self) -> str:
        """M10: the text that this one is shown against, which is never a vetoed one."""
        return self.replaces.post.text if self.replaces and not self.replaces.vetoed else ""

    @property
    def marks(self) -> list[tuple[str, str]]:
        """Its elements and moves, each "kept", "added" or "dropped" since the version before."""
        own = shown_labels(self.effects)
        base = shown_labels(self.replaces.effects) if self.replaces and self.diff_base else own[:1]
        marks = [(label, "dropped") for label in base if label not in own]
        marks += [(label, "kept" if label in base else "added") for label in own]
        return [mark for mark in marks if mark != (own[0], "kept")]

    @property
    def effects(self) -> Effects:
        return Effects(
            Element(self.focus, self.focus_kind),
            tuple(Element(*stored) for stored in self.introduces),
            tuple(Move(*stored) for stored in self.moves),
        )

    @effects.setter
    def effects(self, effects: Effects) -> None:
        self.focus, self.focus_kind = effects.focus.name, effects.focus.kind
        self.introduces = [[new.name, new.kind, new.description] for new in effects.introduces]
        self.moves = [list(move) for move in effects.moves]
        self.changes_world = bool(effects.introduces or effects.moves)

    def as_version(self) -> Version:
        return Version(
            number=self.number,
            author_id=self.post.author_id,
            posted_at=self.post.created_at,
            added_in=self.added_in,
            written_in=self.written_in,
            dice=self.dice,
            vetoed=self.vetoed,
            current=self.current,
        )


class Roll(models.Model):
    action = models.OneToOneField(Action, models.CASCADE, related_name="roll")
    roller = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    first = models.PositiveSmallIntegerField()
    second = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first__range=(1, 6), second__range=(1, 6)), name="two_real_dice"
            )
        ]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"

    @property
    def dice(self) -> tuple[int, int]:
        return self.first, self.second

    @property
    def total(self) -> int:
        return sum(self.dice)

    @property
    def verdict(self) -> Status:
        return verdict(self.dice)


class VetoRequest(models.Model):
    """`asker` only stops one player from asking twice. No page ever shows it."""

    # The action's own, so that finding a game's requests does not walk all its actions.
    game = models.ForeignKey(Game, models.CASCADE, related_name="veto_requests")
    action = models.ForeignKey(Action, models.CASCADE, related_name="veto_requests")
    asker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    note = models.TextField()
    answered = models.BooleanField(default=False)
    # The game's version when it was sent.
    asked_in = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["action", "asker"],
                condition=models.Q(answered=False),
                name="one_open_request_each",
            )
        ]

    def __str__(self) -> str:
        return f"A request to veto {self.action}"

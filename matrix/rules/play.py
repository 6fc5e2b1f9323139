"""Who may add, rewrite, roll and correct.

Each `bar_to_…` returns the refusal, or None if the move is allowed. Services raise it, and pages
use it to decide which buttons to offer.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from campaigns.refusal import Refusal, conflict, forbidden

CONFIRMING_TOTAL = 7
CORRECTION_TIME = timedelta(minutes=10)


class Status(StrEnum):
    VETOED = "vetoed"
    DENIED = "denied"
    CONFIRMED = "confirmed"
    REWRITTEN = "rewritten"
    STANDS = "stands"


class Version(NamedTuple):
    """One version of a scene. `added_in` and `written_in` are versions of the game."""

    number: int
    author_id: int | None
    posted_at: datetime
    added_in: int = 0
    written_in: int = 0
    dice: tuple[int, int] | None = None
    vetoed: bool = False
    current: bool = True

    @property
    def status(self) -> Status:
        if self.vetoed:
            return Status.VETOED
        if self.dice:
            return verdict(self.dice)
        return Status.STANDS if self.current else Status.REWRITTEN

    def is_newer_than(self, seen: int | None) -> bool:
        """Whether it was posted or corrected after that version of the game."""
        return seen is not None and self.written_in > seen


class Table(NamedTuple):
    """The state of play."""

    is_open: bool = True
    latest: Version | None = None
    wait_waived: bool = False

    @property
    def waiting_id(self) -> int | None:
        """M4: the author of the latest addition waits, whatever became of it."""
        return self.latest.author_id if self.latest and not self.wait_waived else None

    def is_latest(self, version: Version) -> bool:
        return self.latest is not None and self.latest.number == version.number

    def added_since(self, seen: int | None) -> Version | None:
        """The latest addition, if it came after that version of the game."""
        is_unseen = seen is not None and self.latest and self.latest.added_in > seen
        return self.latest if is_unseen else None


def verdict(dice: tuple[int, int]) -> Status:
    """M13."""
    return Status.CONFIRMED if sum(dice) >= CONFIRMING_TOTAL else Status.DENIED


def current_version(scene: Iterable[Version]) -> int | None:
    """M9: the number of the newest version that is neither denied nor vetoed."""
    struck = (Status.DENIED, Status.VETOED)
    return max((version.number for version in scene if version.status not in struck), default=None)


def bar_to_play(table: Table) -> Refusal | None:
    """M21."""
    if table.is_open:
        return None
    return conflict(
        "This game is closed. It takes only remarks and vetoes, until it is reopened.",
        code="closed",
    )


def bar_to_adding(table: Table, player_id: int, seen: int | None = None) -> Refusal | None:
    """M1, M4."""
    if not table.is_open:
        return bar_to_play(table)
    if table.waiting_id == player_id:
        return conflict(
            "Nobody adds twice running. Wait for someone else to add or rewrite.",
            code="twice-running",
        )
    if unseen := table.added_since(seen):
        return conflict(
            f"#{unseen.number} arrived while you were writing. Read it above, "
            "and post again if yours still fits.",
            code="behind",
        )
    return None


def bar_to_rewriting(table: Table, version: Version, seen: int | None = None) -> Refusal | None:
    """M8, M9. A rewrite is an addition, so `bar_to_adding` applies as well."""
    reasons = {
        Status.VETOED: "was vetoed, so it cannot be rewritten.",
        Status.DENIED: "was denied. It never happens, so there is nothing to rewrite.",
        Status.CONFIRMED: "is confirmed, and can never be rewritten.",
        Status.REWRITTEN: "has been rewritten. Only a scene's current version can be rewritten.",
    }
    if table.is_open and version.status in reasons:
        return conflict(f"#{version.number} {reasons[version.status]}", code="not-rewritable")
    return bar_to_play(table) or bar_of_unseen_text(version, seen)


def bar_to_rolling(
    table: Table, version: Version, player_id: int, seen: int | None = None
) -> Refusal | None:
    """M12, M14."""
    if not table.is_open:
        return bar_to_play(table)
    if version.author_id == player_id:
        return forbidden("You cannot roll against your own action.", code="own-action")
    if version.dice:
        return conflict(
            f"#{version.number} has already been rolled. An action gets only one roll.",
            code="already-rolled",
        )
    if version.vetoed:
        return conflict(
            f"#{version.number} was vetoed, so it cannot be rolled against.", code="vetoed"
        )
    if not table.is_latest(version):
        return conflict(
            "Only the latest addition can be rolled against. Rewrite this one instead.",
            code="not-latest",
        )
    return bar_of_unseen_text(version, seen)


def bar_to_correcting(
    table: Table, version: Version, player_id: int, now: datetime
) -> Refusal | None:
    """M7."""
    if version.author_id != player_id:
        return forbidden(
            "Only its author can correct an action. Anyone else rewrites it.", code="not-the-author"
        )
    if version.dice or version.vetoed:
        return conflict(
            "An action cannot be corrected once it has been rolled against or vetoed.",
            code="rolled-or-vetoed",
        )
    if not table.is_latest(version):
        return conflict(
            "Only the latest addition can be corrected. Rewrite this one instead.",
            code="not-latest",
        )
    if now - version.posted_at > CORRECTION_TIME:
        return conflict(
            "An action can be corrected for only 10 minutes. Rewrite it instead.", code="too-late"
        )
    return bar_to_play(table)


def bar_to_vetoing(scene: Iterable[Version], seen: int | None) -> Refusal | None:
    """M18: the host is shown every version of the scene, since any may repeat the words."""
    unseen = [f"#{one.number}" for one in scene if not one.vetoed and one.is_newer_than(seen)]
    if not unseen:
        return None
    return conflict(
        f"Nothing is vetoed yet: this scene has new words in {', '.join(unseen)}. "
        "Read them above, and send it again.",
        code="changed",
    )


def bar_to_letting_stand(
    version: Version, asked_in: Iterable[int], seen: int | None
) -> Refusal | None:
    """M19. `asked_in` holds the version of the game in which each open request came."""
    if seen is not None and any(asked > seen for asked in asked_in):
        return conflict(
            f"Another request to veto #{version.number} has come since you opened this. "
            "Read it first.",
            code="changed",
        )
    return bar_of_unseen_text(version, seen)


def bar_of_unseen_addition(table: Table, seen: int | None) -> Refusal | None:
    """For a host's move that answers the story as it stood: a waiver, or the end."""
    if unseen := table.added_since(seen):
        return conflict(
            f"#{unseen.number} has been added since you opened this. Read it first, "
            "and send this again if you still mean it.",
            code="changed",
        )
    return None


def bar_of_unseen_text(version: Version, seen: int | None) -> Refusal | None:
    """M12."""
    if not version.is_newer_than(seen):
        return None
    return conflict(
        f"#{version.number} has changed since you saw it. Read it again first.", code="changed"
    )

"""An argument's life. Each `bar_to_…` returns the refusal, or None if the move is allowed."""

import re
from enum import StrEnum
from typing import NamedTuple

from advancement.rules.odds import succeeds
from advancement.rules.prompts import Phase
from campaigns.refusal import Refusal, conflict

_OPENING_BECAUSE = re.compile(r"\A\s*([*_]*)because:?\1(?:[\s,:…]+|\.\.\.\s*|\Z)", re.I)


class Status(StrEnum):
    STRUCK = "struck"
    WITHDRAWN = "withdrawn"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    LAPSED = "lapsed"
    SENT_BACK = "sent_back"
    JUDGED = "judged"
    WAITING = "waiting"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class State(NamedTuple):
    target: int | None = None
    die: int | None = None
    die_is_real: bool = False
    sent_back: bool = False
    lapsed: bool = False
    withdrawn: bool = False
    struck: bool = False
    # The game session's version when the text, the target or the note last changed.
    changed_in: int = 0

    @property
    def status(self) -> Status:
        if self.struck or self.withdrawn:
            return Status.STRUCK if self.struck else Status.WITHDRAWN
        if self.target and self.die:
            return Status.SUCCEEDED if succeeds(self.target, self.die) else Status.FAILED
        if self.lapsed or self.sent_back:
            return Status.LAPSED if self.lapsed else Status.SENT_BACK
        return Status.JUDGED if self.target else Status.WAITING


def bar_to_arguing(session_phase: str, prompt_phase: str) -> Refusal | None:
    """A9."""
    if session_phase == prompt_phase:
        return None
    return conflict(
        f"The {Phase(prompt_phase).label.lower()} phase is not open, so it takes no new arguments.",
        code="phase-shut",
    )


def bar_to_changing(state: State, seen: int | None = None) -> Refusal | None:
    """A7: judging, sending back, editing and withdrawing are all possible until the roll."""
    reasons = {
        Status.STRUCK: "This argument was struck.",
        Status.WITHDRAWN: "This argument was withdrawn.",
        Status.SUCCEEDED: "This argument has already been rolled, and it happens.",
        Status.FAILED: "This argument has already been rolled. It can be made again later.",
        Status.LAPSED: "This argument lapsed when its phase ended. It can be made again later.",
    }
    if state.status in reasons:
        return conflict(reasons[state.status], code="decided")
    return bar_of_unseen_change(state, seen)


def bar_of_unseen_change(state: State, seen: int | None) -> Refusal | None:
    if seen is not None and state.changed_in > seen:
        return conflict(
            "This argument or its target has changed since you saw it. Look again.", code="changed"
        )
    return None


def bar_to_rolling(
    state: State, seen: int | None = None, seen_target: int | None = None
) -> Refusal | None:
    """A7: a roll is made against the target that the player saw, or not at all."""
    if bar := bar_to_changing(state, seen):
        return bar
    if state.target is None:
        return conflict("The GM has not set a target for this argument yet.", code="no-target")
    if seen_target not in (None, state.target):
        return conflict(
            f"The target is now {state.target}. Look again before you roll.", code="changed"
        )
    return None


def bar_to_retrying(state: State, then: tuple[int, int], now: tuple[int, int]) -> Refusal | None:
    """A6. `then` and `now` are the moments of the two phases."""
    if state.status not in (Status.FAILED, Status.LAPSED):
        return conflict(
            "Only an argument that failed or lapsed can be made again.", code="not-a-miss"
        )
    if now <= then:
        return conflict("An argument can be made again only in a later phase.", code="too-soon")
    return None


def bar_to_correcting(state: State) -> Refusal | None:
    """A7, A10."""
    if state.struck:
        return conflict("This argument was struck, so its roll stays as it is.", code="struck")
    if not state.die_is_real:
        return conflict(
            "Only a real die can be corrected. A die that the site rolled is fixed.",
            code="not-a-real-die",
        )
    return None


def after_because(why: str) -> str:
    """The words that follow "Because", whether or not the player typed that too."""
    return _OPENING_BECAUSE.sub("", why)

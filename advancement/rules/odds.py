"""Targets and the d20."""

from typing import NamedTuple

from campaigns.refusal import Refusal
from campaigns.text import tidy_line, whole_number

SIDES = 20


def succeeds(target: int, die: int) -> bool:
    """A4, A5. A natural 1 or 20 is nothing special."""
    return die >= target


def chance(target: int) -> int:
    """In per cent."""
    return (SIDES + 1 - target) * 100 // SIDES


class Rung(NamedTuple):
    target: int
    label: str

    @property
    def chance(self) -> int:
        return chance(self.target)


LADDER = (
    Rung(2, "Almost certain"),
    Rung(4, "Very likely"),
    Rung(7, "Likely"),
    Rung(11, "Even"),
    Rung(15, "Unlikely"),
    Rung(18, "Very unlikely"),
    Rung(20, "Nearly impossible"),
)


def clean_target(typed: int | str) -> int:
    """A3. The ladder shows a target as "11+", so people type it that way too."""
    return _face(str(typed).strip().removesuffix("+"), "The target")


def clean_die(typed: int | str) -> int:
    return _face(str(typed), "The real die")


def _face(typed: str, what: str) -> int:
    typed = tidy_line(typed)
    number = whole_number(typed)
    if number is None or not 1 <= number <= SIDES:
        instead = f", not “{typed[:20]}”" if typed else ""
        raise Refusal(
            f"{what} must be a whole number from 1 to {SIDES}{instead}.", code="not-a-d20-face"
        )
    return number

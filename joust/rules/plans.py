"""What a format comes to with a field of some size: whether it can be held, and its jousts."""

from math import comb
from typing import NamedTuple

from campaigns.refusal import Refusal, conflict
from joust.rules.brackets import FEWEST_KNIGHTS, Format, snake

FEWEST_SWISS, MOST_ROUNDS = 4, 64
FEWEST_GROUPS, MOST_GROUPS = 2, 16
SMALLEST_GROUP, LARGEST_GROUP = 3, 32
MOST_ADVANCING = 4


class Plan(NamedTuple):
    form: Format
    knights: int
    third_place: bool
    rounds: int
    groups: int
    advance: int

    @property
    def bar(self) -> Refusal | None:
        """T1, T9, T10. It names what is possible."""
        form, knights = self.form, self.knights
        fewest = {Format.SWISS: FEWEST_SWISS, Format.GROUPS: FEWEST_GROUPS * SMALLEST_GROUP}
        if knights < (least := fewest.get(form, FEWEST_KNIGHTS)):
            what = f"“{form.label}”" if form in fewest else "A tournament"
            return conflict(f"{what} needs at least {least} knights.", "too-few-knights")
        if knights > form.most_knights:
            return conflict(f"“{form.label}” takes at most {form.most_knights}.", "field-full")
        if form == Format.SWISS:
            return _unless_within(
                self.rounds, 1, (knights + 1) // 2, f"With {knights} knights, the rounds"
            )
        if form == Format.GROUPS:
            least = max(FEWEST_GROUPS, -(-knights // LARGEST_GROUP))
            most = min(MOST_GROUPS, knights // SMALLEST_GROUP)
            smallest = knights // self.groups
            return _unless_within(
                self.groups, least, most, f"With {knights} knights, the groups"
            ) or _unless_within(
                self.advance,
                1,
                min(MOST_ADVANCING, smallest),
                f"With a group of {smallest}, those who go on",
            )
        return None

    @property
    def jousts(self) -> int:
        """If nobody withdraws. A double elimination may take one more."""
        match self.form:
            case Format.SINGLE:
                return self._knockout_of(self.knights)
            case Format.DOUBLE:
                return 2 * self.knights - 2
            case Format.ROUND_ROBIN:
                return comb(self.knights, 2)
            case Format.SWISS:
                return self.rounds * (self.knights // 2)
            case Format.GROUPS:
                within = sum(comb(len(one), 2) for one in snake(self.knights, self.groups).values())
                return within + self._knockout_of(self.groups * self.advance)

    def _knockout_of(self, knights: int) -> int:
        return knights - 1 + (self.third_place and knights > 3)


def plan_for(
    form: str,
    knights: int,
    third_place: bool = False,
    rounds: int | None = None,
    groups: int | None = None,
    advance: int | None = None,
) -> Plan:
    """What was not chosen is the usual: enough rounds to find a winner, or groups of about four."""
    return Plan(
        *(Format(form), knights, third_place),
        rounds=rounds or (knights - 1).bit_length(),
        groups=groups or max(FEWEST_GROUPS, min(MOST_GROUPS, knights // 4)),
        advance=advance or 2,
    )


def check_choices(rounds: int | None, groups: int | None, advance: int | None) -> None:
    """Refuses what no field could make possible."""
    for number, least, most, what in [
        (rounds, 1, MOST_ROUNDS, "The rounds"),
        (groups, FEWEST_GROUPS, MOST_GROUPS, "The groups"),
        (advance, 1, MOST_ADVANCING, "Those who go on from each group"),
    ]:
        if number is not None and (bar := _unless_within(number, least, most, what)):
            raise Refusal(str(bar), code=bar.code)


def _unless_within(number: int, least: int, most: int, what: str) -> Refusal | None:
    possible = f"from {least} to {most}" if least < most else str(least)
    sentence = f"{what} must number {possible}, and not {number}."
    return None if least <= number <= most else conflict(sentence, "out-of-range")

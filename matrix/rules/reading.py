"""Which posts of a thread someone has been shown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.refusal import Refusal

# The first and last positions of a run of posts.
Stretch = tuple[int, int]
# So that a bookmark does not grow with its thread. Past it, the shortest count as unread again.
MOST_STRETCHES = 200


@dataclass(frozen=True)
class Reading:
    """Every post up to `position`, and the stretches `beyond` it: in order, and none touching."""

    position: int = 0
    beyond: tuple[Stretch, ...] = ()

    def __contains__(self, position: int) -> bool:
        return any(first <= position <= last for first, last in self.stretches)

    def __str__(self) -> str:
        return write_stretches(self.stretches)

    @classmethod
    def stored(cls, position: int | None, beyond: str | None) -> "Reading":
        """From a bookmark's columns, which are empty for someone who has no bookmark."""
        return cls(position or 0, parse_stretches(beyond or ""))

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        return ((1, self.position), *self.beyond) if self.position else self.beyond

    @property
    def count(self) -> int:
        return sum(last - first + 1 for first, last in self.stretches)

    def unread(self, first: int, last: int) -> list[Stretch]:
        """The stretches from `first` to `last` that have not been shown."""
        starts = [1, *(end + 1 for _, end in self.stretches)]
        ends = [*(start - 1 for start, _ in self.stretches), last]
        gaps = ((max(a, first), min(b, last)) for a, b in zip(starts, ends, strict=True))
        return [(start, end) for start, end in gaps if start <= end]

    def plus(self, shown: Iterable[Stretch]) -> "Reading":
        joined = [(0, 0)]
        for first, last in sorted([*self.stretches, *shown]):
            if first <= joined[-1][1] + 1:
                joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
            elif first <= last:
                joined.append((first, last))
        longest = sorted(joined[1:], key=lambda one: one[1] - one[0])[-MOST_STRETCHES:]
        return Reading(joined[0][1], tuple(sorted(longest)))


def write_stretches(stretches: Iterable[Stretch]) -> str:
    return ",".join(f"{first}-{last}" for first, last in stretches)


def parse_stretches(text: str) -> tuple[Stretch, ...]:
    """`3-7,12` is five posts, and one more."""
    pieces = text.split(",", MOST_STRETCHES) if text else []
    found = [re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9}))?", piece) for piece in pieces]
    stretches = tuple((int(one[1]), int(one[2] or one[1])) for one in found if one)
    if len(stretches) != len(pieces) or len(stretches) > MOST_STRETCHES:
        raise Refusal(
            f"Name posts by position, as 3-7,12, in at most {MOST_STRETCHES} stretches.",
            code="invalid",
        )
    return stretches

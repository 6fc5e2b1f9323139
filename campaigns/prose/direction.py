"""Which way text reads. Text with no Hebrew, Arabic or their kin is always left as it is."""

import re
from collections.abc import Iterable

from campaigns.prose.runs import Run

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_FROM_THE_RIGHT = re.compile(f"[{_RIGHT_TO_LEFT}]")
_FROM_THE_LEFT = re.compile(rf"[^\W\d_{_RIGHT_TO_LEFT}]")
# The first letter of each word. A web address says nothing of the language around it.
_INITIAL = re.compile(r"https?://\S*|([^\W\d_])\S*")
_LRI, _RLI, _PDI = "\u2066", "\u2067", "\u2069"
_LRM, _RLM, _RLE, _PDF = "\u200e", "\u200f", "\u202b", "\u202c"


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _FROM_THE_RIGHT.search(text) is not None


def reads_from_right(text: str) -> bool:
    """Most words decide, since a sentence may open with a foreign name. The first breaks a tie."""
    if not has_right_to_left(text):
        return False
    initials = "".join(_INITIAL.findall(text))
    lead = 2 * len(_FROM_THE_RIGHT.findall(initials)) - len(initials)
    return lead > 0 or (lead == 0 and has_right_to_left(initials[:1]))


def runs_read_from_right(runs: Iterable[Run]) -> bool:
    return reads_from_right("".join([run.text for run in runs]))


def isolated(name: str) -> str:
    """A name or a title that keeps its own order in a line, and disturbs nothing beside it."""
    if not has_right_to_left(name):
        return name
    return f"{_RLI if reads_from_right(name) else _LRI}{name}{_PDI}"


def directed(text: str) -> str:
    """Plain text for mail, in which each paragraph says which way its lines read."""
    return "\n\n".join(map(_directed, text.split("\n\n")))


def move_label(character: str, location: str) -> str:
    """Arrows are not mirrored, so the label fixes its own direction. For showing, not comparing."""
    names = character + location
    if not has_right_to_left(names):
        return f"{character} → {location}"
    if _FROM_THE_LEFT.search(names):
        return f"{_LRI}{isolated(character)} → {isolated(location)}{_PDI}"
    return f"{_RLI}{character} ← {location}{_PDI}"


def _directed(paragraph: str) -> str:
    """The mark is for programs that go by a line's first letter, and the embedding for the rest."""
    if not has_right_to_left(paragraph):
        return paragraph
    opening, closing = (_RLM + _RLE, _PDF) if reads_from_right(paragraph) else (_LRM, "")
    return "\n".join(f"{opening}{line}{closing}" for line in paragraph.split("\n"))

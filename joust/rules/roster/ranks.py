"""Finds a rank in a cell, alone or set off after a name."""

import re
from typing import NamedTuple

from campaigns import limits
from joust.rules.hands import Rank

# Spaces and punctuation may come anywhere in a rank, and "knight" before or after it.
_GAP = r"[\W_]*+"
_KNIGHT = f"{_GAP}(?:knight{_GAP})?"
_SPELT = "|".join(f"(?P<{rank}>{_GAP.join(rank.replace('_', ''))})" for rank in Rank)
_RANK = re.compile(f"{_KNIGHT}(?:{_SPELT}){_KNIGHT}", re.I)
# A rank in the name's own cell, by how it is set off.
_ASIDES = {
    "brackets": re.compile(r"(.+)[(\[]([^()\[\]]+)[)\]]"),
    "dash": re.compile(r"(.+)(?: -+ ?|- | ?[–—] ?)(?!fighter)(.+)", re.I),
    "colon": re.compile(r"(.+): ?(.+)"),
    "comma": re.compile(r"(.+)[,，、] ?(.+)"),
}


class Aside(NamedTuple):
    """Words that are set off at the end of a name, as a rank may be."""

    name: str
    words: str = ""
    form: str = ""


def letters(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell.casefold())


def rank_of(cell: str) -> Rank | None:
    return Rank(str(found.lastgroup)) if (found := _RANK.fullmatch(cell)) else None


def aside_of(cell: str) -> Aside:
    if len(cell) > 2 * limits.NAME_CHARACTERS:
        return Aside(cell)
    found = [
        Aside(match[1].strip(), match[2].strip(), form)
        for form, pattern in _ASIDES.items()
        if (match := pattern.fullmatch(cell))
    ]
    return max(found, key=lambda aside: bool(rank_of(aside.words)), default=Aside(cell))

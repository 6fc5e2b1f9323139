"""Finds a rank in a cell, alone or set off after a name."""

import re
from typing import NamedTuple

from campaigns import limits
from joust.rules.hands import Rank

_RANKS = {rank.replace("_", ""): rank for rank in Rank}
_NOT_LETTERS = re.compile(r"[\W_]+")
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
    return _NOT_LETTERS.sub("", cell.casefold())


def rank_of(cell: str) -> Rank | None:
    return _RANKS.get(letters(cell).removeprefix("knight").removesuffix("knight"))


def holds_a_rank(cell: str) -> bool:
    may = letters(cell).removesuffix("knight").endswith(tuple(_RANKS))
    return may and bool(rank_of(cell) or rank_of(aside_of(cell).words))


def aside_of(cell: str) -> Aside:
    if len(cell) > 2 * limits.NAME_CHARACTERS:
        return Aside(cell)
    found = [
        Aside(match[1].strip(), match[2].strip(), form)
        for form, pattern in _ASIDES.items()
        if (match := pattern.fullmatch(cell))
    ]
    return max(found, key=lambda aside: bool(rank_of(aside.words)), default=Aside(cell))

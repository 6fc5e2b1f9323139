"""What each column holds: guessed from its heading or its cells, or chosen by the GM."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from joust.rules.roster.ranks import letters, rank_of
from joust.rules.roster.rows import Row

NO_COLUMN = -1

_ASKED = "(?:whatis|whats)?(?:your)?"
_NAME = f"{_ASKED}(?:knights?|characters?|full)?names?(?:of(?:your)?knight|rank)?"
_FIRST_NAME = f"{_ASKED}(?:first|given|fore)name"
_SURNAME = f"{_ASKED}(?:last|family|sur)name"
_PLAYER = f"{_ASKED}(?:(?:player|rider|participant|entrant)s?(?:name)?|gamertag|(?:nick|user)name)"
# From the surest to the least sure.
_NAMES = (_NAME, f"{_ASKED}(?:knights?|character|entrants?)", _FIRST_NAME, _PLAYER, _SURNAME)
_RANKS = (f"{_ASKED}(?:knights?)?ranks?", "experience|level|skill")
# These head the ranks only if no other column holds any.
_CLASS = "class|type|tier|grade|category"
_SEED = "seeds?|seeding|seedn(?:o|um|umber)"
_OTHER = "no|nr|number|id|prefix|timestamp|date|time|email(?:address)?|phone|notes?|score"
_NAME_HEAD = re.compile("|".join(_NAMES))
_HEAD = re.compile("|".join([*_NAMES, *_RANKS, _CLASS, _SEED, _OTHER]))


class Use(StrEnum):
    NAME = "name"
    SURNAME = "surname"
    RANK = "rank"
    SEED = "seed"
    IGNORE = "ignore"


class Columns(NamedTuple):
    name: int
    ranks: list[int]
    # The headings of the rest, if no column gives ranks.
    ignored: list[str]
    surnames: Sequence[int] = ()
    seeds: Sequence[int] = ()
    header: Row | None = None

    def use_of(self, at: int) -> Use:
        held = ([self.name], self.surnames, self.ranks, self.seeds, [at])
        return next(use for use, columns in zip(Use, held, strict=True) if at in columns)


def is_header(row: Row) -> bool:
    if row.has_a_rank:
        return False
    heads = [letters(cell) for cell in row.filled]
    # "Guy,player" and "Guy,knight" are knights with a wrong rank.
    if len(heads) == 2 and re.fullmatch("knight|(?:player|rider|participant)s?", heads[1]):
        return bool(_HEAD.fullmatch(heads[0])) or row.filled[0] in ("#", "№")
    known = [head for head in heads if _HEAD.fullmatch(head)]
    return len(known) > 1 or any(map(_NAME_HEAD.fullmatch, known))


def columns_under(header: Row, body: list[Row]) -> Columns:
    heads = [letters(cell) for cell in header.cells]

    def under(*patterns: str) -> list[int]:
        found = (at for one in patterns for at, head in enumerate(heads) if re.fullmatch(one, head))
        return [*found][:1]

    [name] = under(*_NAMES, ".*name.*") or [NO_COLUMN]
    surnames = under(_SURNAME) if [name] == under("name", _FIRST_NAME) else []
    cells = [(at, cell) for row in body for at, cell in enumerate(row.cells) if at != name]
    ranks = (
        under(*_RANKS)
        or sorted({at for at, cell in cells if rank_of(cell)})
        or under(_CLASS)
        or sorted({at for at, cell in cells if cell and at >= len(heads)})
    )
    columns = Columns(name, ranks, [], surnames, under(_SEED), header)
    unused = (cell for at, cell in enumerate(header.cells) if columns.use_of(at) == Use.IGNORE)
    return columns._replace(ignored=[] if ranks else list(filter(None, unused)))


def columns_in(row: Row) -> Columns:
    """With no header: the first words are the name, and a rank is before them or comes next."""
    filled = [at for at, cell in enumerate(row.cells) if cell]
    name = (row.wordy or filled[1:] or filled)[0]
    ranks = [at for at in filled if at > name or (at < name and rank_of(row.cells[at]))]
    return Columns(name, ranks[:1], [])


def columns_for(uses: Sequence[Use], header: Row | None) -> Columns:
    """Several columns for the name are joined, with the surnames last."""
    held = {use: [at for at, one in enumerate(uses) if one == use] for use in Use}
    name, *rest = held[Use.NAME] + held[Use.SURNAME] or [NO_COLUMN]
    return Columns(name, held[Use.RANK], [], rest, held[Use.SEED], header)

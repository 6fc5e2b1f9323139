"""What each column holds, as its heading or its cells suggest."""

import re
from enum import StrEnum

from joust.rules.roster.ranks import letters, rank_of
from joust.rules.roster.rows import Row

_NAME = "(?:knights?|characters?|full)?names?(?:of(?:your)?knight|rank)?"
_FIRST_NAME = "(?:first|given|fore)name"
_SURNAME = "(?:last|family|sur)name"
_PLAYER = "(?:player|rider|participant|entrant)s?(?:name)?|gamertag|(?:nick|user|display)name"
# From the surest to the least sure.
_NAMES = (_NAME, "knights?|character|entrants?", _FIRST_NAME, _PLAYER, _SURNAME)
_RANKS = ("(?:knights?)?ranks?", "experience|level|skill")
# These head the ranks only if no other column holds any.
_CLASS = "class|type|tier|grade|category"
_SEED = "seeds?|seeding|seedn(?:o|um|umber)"
_OTHER = "no|nr|number|id|prefix|timestamp|date|time|email(?:address)?|phone|notes?|score"
_NAME_HEAD = re.compile("|".join(_NAMES))
_HEAD = re.compile("|".join([*_NAMES, *_RANKS, _CLASS, _SEED, _OTHER]))
# A form asks "What is your name?"
_ASKED = re.compile("^(?:whatis|whats)?(?:your)?")


class Use(StrEnum):
    NAME = "name"
    SURNAME = "surname"
    RANK = "rank"
    SEED = "seed"
    IGNORE = "ignore"


def is_header(row: Row) -> bool:
    heads = _heads(row.filled)
    # "Guy,player" and "Guy,knight" are knights with a wrong rank.
    if len(heads) == 2 and re.fullmatch("knight|(?:player|rider|participant)s?", heads[1]):
        return bool(_HEAD.fullmatch(heads[0])) or row.filled[0] in ("#", "№")
    known = list(filter(_HEAD.fullmatch, heads))
    return (len(known) > 1 or any(map(_NAME_HEAD.fullmatch, known))) and not row.has_a_rank


def uses_under(header: Row, body: list[Row]) -> dict[int, Use]:
    heads = _heads(header.cells)

    def under(*patterns: str) -> list[int]:
        found = (at for one in patterns for at, head in enumerate(heads) if re.fullmatch(one, head))
        return [*found][:1]

    name = under(*_NAMES, ".*name.*")
    cells = [(at, cell) for row in body for at, cell in enumerate(row.cells) if cell]
    others = [(at, cell) for at, cell in cells if at not in name]
    columns = {
        Use.IGNORE: list(range(len(heads))),
        Use.SEED: under(_SEED),
        Use.RANK: under(*_RANKS)
        or [at for at, cell in others if rank_of(cell)]
        or under(_CLASS)
        or [at for at, _ in others if at >= len(heads)],
        Use.SURNAME: under(_SURNAME) if name == under("name", _FIRST_NAME) else [],
        Use.NAME: name,
    }
    return {at: use for use, places in columns.items() for at in places}


def uses_in(row: Row) -> dict[int, Use]:
    """With no header: the first words are the name, and a rank is before them or comes next."""
    filled = [at for at, cell in enumerate(row.cells) if cell]
    name = (row.wordy or filled[1:] or filled)[0]
    ranks = [at for at in filled if at > name or (at < name and rank_of(row.cells[at]))]
    return {name: Use.NAME} | dict.fromkeys(ranks[:1], Use.RANK)


def ignored_headings(header: Row, uses: dict[int, Use]) -> list[str]:
    """Where the ranks may be, if no column gives them."""
    unused = [cell for at, cell in enumerate(header.cells) if cell and uses[at] == Use.IGNORE]
    return [] if Use.RANK in uses.values() else unused


def _heads(cells: list[str]) -> list[str]:
    return [_ASKED.sub("", letters(cell)) for cell in cells]

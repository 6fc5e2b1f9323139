"""A name and a rank from each row, with the faults and doubts to tell the GM."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.refusal import Refusal
from campaigns.text import clean_line, name_key
from joust.rules.hands import Rank
from joust.rules.roster.layout import STYLE, TITLE_WORDS, Columns, layout_of
from joust.rules.roster.ranks import aside_of, rank_of
from joust.rules.roster.rows import MOST_ROWS, Row

_MOST_FAULTS = 8
_ENDS_IN_A_RANK = re.compile(r"(?<!\bthe)\W((?:in)?experienced|normal|non\W?fighter)$", re.I)
_LIST_MARK = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")


class Recruit(NamedTuple):
    name: str
    rank: Rank


class Roster(NamedTuple):
    recruits: list[Recruit]
    # Lines that were taken for a title, so that the GM can be told.
    titles: list[str]
    # A sentence for each thing that could have been meant another way.
    doubts: list[str]

    @property
    def remarks(self) -> list[str]:
        return [*(f"“{title}” was taken for a title." for title in self.titles), *self.doubts]


def read_roster(text: str, known_names: Iterable[str] = ()) -> Roster:
    """All of it, or a refusal that names each line at fault."""
    text = re.sub("\r\n?", "\n", text.replace("\x00", "").removeprefix("\ufeff"))
    titles, columns, body = layout_of(text)
    if len(body) > MOST_ROWS:
        raise Refusal(f"A roster can have at most {MOST_ROWS:,} rows, and this has {len(body):,}.")
    if not body:
        raise Refusal("The roster has no names. Put one on each line, with a rank if you like.")
    taken = {name_key(name): "is already a knight of this campaign" for name in known_names}
    asides = [aside_of(_name_and_rank(row, columns)[0]) for row in body]
    ranked_forms = {aside.form for aside in asides if rank_of(aside.words)}
    recruits, faults = [], []
    for row in body:
        try:
            recruit = _recruit(row, columns, ranked_forms)
        except Refusal as fault:
            faults.append(f"Line {row.line}: {fault}")
            continue
        if clash := taken.get(name_key(recruit.name)):
            faults.append(f"Line {row.line}: “{recruit.name}” {clash}.")
        taken.setdefault(name_key(recruit.name), f"is also on line {row.line}")
        recruits.append(recruit)
    if faults:
        more = len(faults) - _MOST_FAULTS
        ending = [f"{more} more lines are at fault."] if more > 0 else []
        raise Refusal(" ".join([*faults[:_MOST_FAULTS], *ending, "Nothing was imported."]))
    return Roster(recruits, [" ".join(row.filled) for row in titles], _doubts(body, columns))


def _name_and_rank(row: Row, columns: Columns | None) -> tuple[str, str]:
    if columns and len(row.cells) > 1:
        cells = dict(enumerate(row.cells))
        name, given = cells.get(columns.name, ""), [cells.get(at, "") for at in columns.ranks]
        rank = max(given, key=lambda cell: (bool(rank_of(cell)), bool(cell)), default="")
        # A short row has its rank next to the name, whatever columns the header puts between.
        is_short = len(row.cells) <= max(columns.ranks, default=0)
        rank = rank or next(filter(rank_of, row.cells if is_short else ()), "")
    else:
        filled = row.filled[1:] if row.filled[0].isdecimal() and row.filled[1:] else row.filled
        if len(filled) == 2 and rank_of(filled[0]) and not rank_of(filled[1]):
            filled = filled[::-1]
        name, rank = [*filled, ""][:2]
    return _LIST_MARK.sub("", name), rank


def _recruit(row: Row, columns: Columns | None, ranked_forms: set[str]) -> Recruit:
    """`ranked_forms` are the ways in which this roster sets a rank off from a name."""
    name, rank = _name_and_rank(row, columns)
    aside, is_quoted = aside_of(name), f'"{name}"' in row.text
    if not rank and (rank_of(aside.words) or (aside.form in ranked_forms and not is_quoted)):
        name, rank = aside.name, aside.words
    if not rank and rank_of(aside.name):
        name, rank = aside.words or name, aside.name
    if rank and not rank_of(rank):
        raise Refusal(
            f"“{rank[:40]}” is not a rank. Use non-fighter, inexperienced, normal or experienced. "
            "If it is part of the name, put the whole name in double quotes."
        )
    if rank_of(name):
        raise Refusal(f"“{name}” is a rank, and has no name beside it.")
    if not (rank or is_quoted) and (ending := _ENDS_IN_A_RANK.search(name)):
        raise Refusal(
            f"“{ending[1]}” could be a rank or part of the name. Put a comma before it, "
            "or put the whole name in double quotes."
        )
    return Recruit(clean_line(name, "The name"), rank_of(rank) or Rank.NORMAL)


def _doubts(body: list[Row], columns: Columns | None) -> list[str]:
    doubts = []
    if columns and columns.ignored and not any(row.has_a_rank for row in body):
        headings = ", ".join(f"“{heading[:40]}”" for heading in columns.ignored[:3])
        doubts.append(f"No rank was found under {headings}, so every knight is normal.")
    unranked = [(row, _name_and_rank(row, columns)[0]) for row in body if not row.has_a_rank]
    if not columns and unranked and len(body) > 1:
        row, name = unranked[0]
        is_odd = len(unranked) == 1 or TITLE_WORDS.search(name)
        if row == body[0] and is_odd and not STYLE.match(name):
            doubts.append(f"“{name}” was taken for a knight. If it is a title, delete that knight.")
    whole = [name for row, name in unranked if aside_of(name).words and f'"{name}"' not in row.text]
    if whole:
        more = f", and so were {len(whole) - 1} more like it" if whole[1:] else ""
        doubts.append(f"All of “{whole[0]}” was taken for a name, with a normal rank{more}.")
    return doubts

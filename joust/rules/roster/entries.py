"""The cells of a row that matter, and what about them could have been meant another way."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from joust.rules.roster.columns import Columns
from joust.rules.roster.layout import STYLE, TITLE_WORDS
from joust.rules.roster.ranks import aside_of, rank_of
from joust.rules.roster.rows import Row

_LIST_MARK = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
_SEED = re.compile(r"#?0*((?!0)\d{1,4})(?:\.0*)?")


class Entry(NamedTuple):
    row: Row
    name: str
    rank: str
    seed: str
    # Words that are under no heading, and were put to no use.
    spare: list[str]

    @property
    def seed_number(self) -> int | None:
        return int(found[1]) if (found := _SEED.fullmatch(self.seed)) else None


def entry_in(row: Row, columns: Columns) -> Entry:
    def cells(held: Iterable[int]) -> list[str]:
        return [row.cells[at] for at in held if at < len(row.cells) and row.cells[at]]

    name = " ".join(cells([columns.name, *columns.surnames] if row.cells[1:] else [0]))
    given = cells(columns.ranks) if row.cells[1:] else []
    # A short row has its rank next to the name, whatever columns the header puts between.
    if not given and 1 < len(row.cells) <= max(columns.ranks, default=0):
        given = list(filter(rank_of, row.cells))
    rank = max(given, key=lambda cell: bool(rank_of(cell)), default="")
    unheaded = (at for at in row.wordy if at >= len(columns.header.cells if columns.header else ()))
    spare = cells(at for at in unheaded if row.cells[at] not in name and row.cells[at] != rank)
    seed = "".join(cells(columns.seeds)[:1]) if row.cells[1:] else ""
    return Entry(row, _LIST_MARK.sub("", name), rank, seed, spare)


def doubts_about(entries: list[Entry], columns: Columns | None) -> Iterator[str]:
    unranked = [one for one in entries if not one.row.has_a_rank]
    if columns and columns.ignored and entries and unranked == entries:
        headings = ", ".join(f"“{heading[:40]}”" for heading in columns.ignored[:3])
        yield f"No rank was found under {headings}, so every knight is normal."
    if not columns and entries[1:] and unranked[:1] == entries[:1]:
        name = entries[0].name
        if (len(unranked) == 1 or TITLE_WORDS.search(name)) and not STYLE.match(name):
            yield f"“{name}” was taken for a knight, though it may be a title."
    whole = (one for one in unranked if aside_of(one.name).words)
    for sentences in (
        [
            f"All of “{one.name}” was taken for a name, with a normal rank"
            for one in whole
            if f'"{one.name}"' not in one.row.text
        ],
        [
            f"Line {line} was read as a list of {count} knights"
            for line, count in Counter(one.row.line for one in entries).items()
            if count > 1
        ],
        [
            f"“{one.spare[0][:40]}” was left out of line {one.row.line}, which is one knight"
            for one in entries
            if one.spare and (not columns or columns.header)
        ],
        [
            f"“{one.seed[:40]}” on line {one.row.line} is not a seed, and was left out"
            for one in entries
            if one.seed and not one.seed_number
        ],
    ):
        if sentences:
            yield sentences[0] + (
                f" ({len(sentences) - 1} more like it)." if sentences[1:] else "."
            )

"""Cuts text into rows and cells."""

import csv
import re
from itertools import pairwise
from typing import NamedTuple

from campaigns.refusal import Refusal
from campaigns.text import tidy_line
from joust.rules.roster.ranks import aside_of, rank_of

MOST_ROWS = 1000
MOST_CELLS = 50 * MOST_ROWS
DELIMITERS = "\t;,|"
_MOST_LINES_A_ROW = 20
_RANKS_WITHIN = 12
_QUOTED = re.compile(r'^\s*+"([^"]*)"\s*$')
_DATUM = re.compile(r"#?\d[\d/:. -]*(?:[AP]M\b.*)?|[^\s@]+@[\w-]+\.\S+")
# A row of empty cells; a comment; Excel's note of its delimiter, a code fence or a ruled line.
NOT_A_ROW = re.compile(
    r"""[\s,;"]*$|(?P<comment>#\s)|(?P<rule>"?sep=."?\s*$|```|[-–—=*~•|:+\s,;"]*$|[_\s,;]*$)"""
)


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_a_rank(self) -> bool:
        return any(rank_of(cell) or rank_of(aside_of(cell).words) for cell in self.filled)

    @property
    def wordy(self) -> list[int]:
        """The columns that could be a name: no rank, number, date or email address."""
        cells = enumerate(self.cells)
        return [at for at, cell in cells if cell and not (_DATUM.fullmatch(cell) or rank_of(cell))]


def rows_of(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    lines, read = text.split("\n"), 0
    while read < len(lines):
        line, number = lines[read], read + 1
        if not line or NOT_A_ROW.match(line):
            read += 1
            continue
        if len(rows) > 2 * MOST_ROWS:
            raise Refusal(f"A roster can have at most {MOST_ROWS:,} rows.", code="too-large")
        if len(line) > 10_000:
            raise Refusal(
                f"Line {number} is too long to be a knight. Put one name on each line.",
                code="too-long",
            )
        cells, length = _cells(lines[read : read + _MOST_LINES_A_ROW], delimiter)
        read += length
        rows.append(Row(number, line, cells))
    return [row for row in rows if row.filled]


def parted_again(row: Row) -> Row:
    """A row that was added later may use another delimiter. Only a comma can be part of a name."""
    if len(row.filled) > 1:
        return row
    for delimiter in filter(row.text.count, DELIMITERS):
        other = row._replace(cells=_cells([row.text], delimiter)[0])
        if len(other.filled) > 1 and (delimiter != "," or other.has_a_rank):
            return other
    return row


def one_knight_each(row: Row, *, is_alone: bool) -> list[Row]:
    """Cuts up a list that was typed on one line."""
    spans = pairwise([*row.wordy, len(row.cells)])
    pieces = [Row(row.line, row.text, row.cells[start:end]) for start, end in spans]
    ranked = sum(piece.has_a_rank for piece in pieces[:_RANKS_WITHIN])
    is_list = ranked > 1 or (is_alone and len(pieces) > 2)
    return pieces if is_list and not rank_of(row.filled[0]) else [row]


def _cells(lines: list[str], delimiter: str) -> tuple[list[str], int]:
    """The first row, and how many lines it takes: a quoted cell may hold line breaks.

    If its quotation marks make no sense, they are part of a name, and swallow no later line.
    """
    ended = (f"{line.rstrip()}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells, length = next(reader), reader.line_num
    except csv.Error:
        cells, length = [_QUOTED.sub(r"\1", cell) for cell in lines[0].split(delimiter)], 1
    return [cell and tidy_line(cell) for cell in cells], length

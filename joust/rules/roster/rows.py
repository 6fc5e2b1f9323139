"""Cuts text into rows and cells."""

import csv
import re
from typing import NamedTuple

from campaigns.refusal import Refusal
from campaigns.text import tidy_line
from joust.rules.roster.ranks import aside_of, letters, rank_of

MOST_ROWS = 1000
DELIMITERS = "\t;,|"
_MOST_LINES_A_ROW = 20
# Excel's note of its delimiter, a comment, a code fence, and a row of empty cells.
_NOT_A_ROW = re.compile(r""""?sep=."?\s*$|#\s|```|[\s,;"]*$""")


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


def rows_of(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    lines, read = text.split("\n"), 0
    while read < len(lines):
        line, number = lines[read], read + 1
        if _NOT_A_ROW.match(line):
            read += 1
            continue
        if len(rows) > 2 * MOST_ROWS:
            raise Refusal(f"A roster can have at most {MOST_ROWS:,} rows.")
        if len(line) > 10_000:
            raise Refusal(f"Line {number} is too long to be a knight. Put one name on each line.")
        cells, length = _cells(lines[read : read + _MOST_LINES_A_ROW], delimiter)
        read += length
        rows.append(Row(number, line, [tidy_line(cell) for cell in cells]))
    return [row for row in rows if any(map(letters, row.cells))]


def parted_again(row: Row) -> Row:
    """A row that was added later may use another delimiter. Only a comma can be part of a name."""
    if len(row.filled) > 1:
        return row
    for delimiter in DELIMITERS:
        other = row._replace(cells=[tidy_line(cell) for cell in _cells([row.text], delimiter)[0]])
        is_parted = sum(bool(letters(cell)) for cell in other.cells) > 1
        if is_parted and (delimiter != "," or other.has_a_rank):
            return other
    return row


def _cells(lines: list[str], delimiter: str) -> tuple[list[str], int]:
    """The first row, and how many lines it takes: a quoted cell may hold line breaks.

    If its quotation marks make no sense, they are part of a name, and swallow no later line.
    """
    ended = (f"{line.rstrip()}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        cells = [cell.strip() for cell in lines[0].split(delimiter)]
        return [cell[1:-1] if re.fullmatch('"[^"]*"', cell) else cell for cell in cells], 1

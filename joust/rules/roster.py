"""Reads a roster as people really save one: a name on each line, with an optional rank."""

import codecs
import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.refusal import Refusal
from campaigns.text import clean_line, name_key, tidy_line
from joust.rules.hands import Rank

MOST_ROWS = 1000
_MOST_FAULTS = 8
_HEADER_WITHIN = 12
_MOST_LINES_A_ROW = 20

_RANKS = {rank.replace("_", ""): rank for rank in Rank}
_NAME_HEADS = {"name", "names", "knight", "knights", "knightname", "knightsname", "nameofknight"}
_NAME_HEADS |= {"fullname", "character", "charactername", "entrant", "entrants"}
_RANK_HEADS = {"rank", "ranks", "knightrank", "experience", "level", "skill"}
# Excel's note of its delimiter, a comment, a code fence, and a row of empty cells.
_NOT_A_ROW = re.compile(r""""?sep=."?\s*$|#\s|```|[\s,;"]*$""")
_LIST_MARK = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
_STYLE = re.compile(r"(?:sir|sire|ser|dame|lady|lord|count|countess|baron|duke|brother)\b", re.I)
_TITLE_WORDS = re.compile(
    r"\b(?:roster|tourney|tournament|knights|entrants|entries|jousts?|list|export(?:ed)?|report|\d{4})\b"
    r"|:$",
    re.I,
)


class Recruit(NamedTuple):
    name: str
    rank: Rank


class Roster(NamedTuple):
    recruits: list[Recruit]
    # Lines that were taken for a title, so that the GM can be told.
    titles: list[str]


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def decode(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Refusal("That file is not plain text. Save it as CSV, or paste the names in.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.count(0) > len(data) / 4:
        encodings = ["utf-16-be" if data[0::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if not re.search("[\x00-\x08]", text.rstrip("\x00")):
            return text
    raise Refusal("That file cannot be read as text. Save it as CSV, in UTF-8.")


def read_roster(text: str, known_names: Iterable[str] = ()) -> Roster:
    """All of it, or a refusal that names each line at fault."""
    text = re.sub("\r\n?", "\n", text.replace("\x00", "").removeprefix("\ufeff"))
    rows = max((_rows(text, delimiter) for delimiter in "\t;,"), key=_fit)
    titles, columns, body = _sections(rows)
    if len(body) > MOST_ROWS:
        raise Refusal(f"A roster can have at most {MOST_ROWS:,} rows, and this has {len(body):,}.")
    if not body:
        raise Refusal("The roster has no names. Put one on each line, with a rank if you like.")
    taken = {name_key(name): "is already a knight of this campaign" for name in known_names}
    recruits, faults = [], []
    for row in body:
        try:
            recruit = _recruit(row, columns)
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
    return Roster(recruits, [" ".join(row.filled) for row in titles])


def _letters(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def _rank(cell: str) -> Rank | None:
    return _RANKS.get(_letters(cell).removeprefix("knight").removesuffix("knight"))


def _rows(text: str, delimiter: str) -> list[_Row]:
    rows: list[_Row] = []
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
        rows.append(_Row(number, [tidy_line(cell) for cell in cells]))
    return [row for row in rows if any(map(_letters, row.cells))]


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


def _fit(rows: list[_Row]) -> tuple[int, int]:
    """Scores a delimiter by the ranks and headings that it finds, then by the lines it parts."""
    parted = [row for row in rows if len(row.cells) > 1]
    known = sum(_is_header(row) or any(map(_rank, row.cells)) for row in parted)
    return known, sum(len(row.filled) > 1 or not row.cells[-1] for row in parted)


def _is_header(row: _Row) -> bool:
    heads = {_letters(cell) for cell in row.filled}
    return bool(heads & _NAME_HEADS) and not any(map(_rank, row.filled))


def _sections(rows: list[_Row]) -> tuple[list[_Row], tuple[int, int | None] | None, list[_Row]]:
    """The title rows, the columns of the name and the rank if a header gives them, and the rest."""
    headers = [row for row in rows[:_HEADER_WITHIN] if _is_header(row)]
    if headers:
        # A title can be the one word "Knights", above a header that says more.
        header = max(headers, key=lambda row: len(row.filled))
        heads = [_letters(cell) for cell in header.cells]
        names = [index for index, head in enumerate(heads) if head in _NAME_HEADS]
        name = min(names, key=lambda index: "name" not in heads[index])
        rank = next((index for index, head in enumerate(heads) if head in _RANK_HEADS), None)
        at = rows.index(header)
        titles = [row for row in rows[:at] if not any(map(_rank, row.filled[1:]))]
        body = [row for row in rows if row not in titles and row.cells != header.cells]
        return titles, (name, rank), body
    count = 0
    while count < min(3, len(rows) - 1) and _is_title(rows[count], rows[count + 1 :]):
        count += 1
    return rows[:count], None, rows[count:]


def _is_title(row: _Row, rest: list[_Row]) -> bool:
    """It reads like a title, or stands apart above knights who all have ranks."""
    words = " ".join(row.filled)
    if _STYLE.match(words) or any(map(_rank, row.filled)):
        return False
    stands_apart = (
        len(rest) > 1 and rest[0].line > row.line + 1 and rest[1].line == rest[0].line + 1
    )
    return bool(_TITLE_WORDS.search(words)) or (
        stands_apart and all(any(map(_rank, other.filled)) for other in rest)
    )


def _recruit(row: _Row, columns: tuple[int, int | None] | None) -> Recruit:
    if columns and len(row.cells) > 1:
        name_at, rank_at = columns
        cells = dict(enumerate(row.cells))
        name = cells.pop(name_at, "")
        # Under a header that names no rank column, any cell that is a rank will do.
        rank = (
            next(filter(_rank, cells.values()), "") if rank_at is None else cells.get(rank_at, "")
        )
    else:
        filled = row.filled[1:] if row.filled[0].isdecimal() and row.filled[1:] else row.filled
        if len(filled) == 2 and _rank(filled[0]) and not _rank(filled[1]):
            filled = filled[::-1]
        name, rank = [*filled, ""][:2]
    if rank and not _rank(rank):
        raise Refusal(
            f"“{rank[:40]}” is not a rank. Use non-fighter, inexperienced, normal or experienced, "
            "and put a name that has a comma in it in double quotes."
        )
    if _rank(name):
        raise Refusal(f"“{name}” is a rank, and has no name beside it.")
    return Recruit(clean_line(_LIST_MARK.sub("", name), "The name"), _rank(rank) or Rank.NORMAL)

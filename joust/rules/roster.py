"""Reads a roster as people really save one: a name on each line, with an optional rank."""

import codecs
import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

from campaigns import limits
from campaigns.refusal import Refusal
from campaigns.text import clean_line, name_key, tidy_line
from joust.rules.hands import Rank

MOST_ROWS = 1000
_MOST_FAULTS = 8
_HEADER_WITHIN = 12
_MOST_LINES_A_ROW = 20

_RANKS = {rank.replace("_", ""): rank for rank in Rank}
_NAME_HEADS = {"name", "names", "knight", "knights", "knightname", "knightsname", "nameofknight"}
_NAME_HEADS |= {"fullname", "character", "charactername", "entrant", "entrants", "namerank"}
# These head the names only if no column is more surely the knight's.
_PLAYER_HEADS = {
    "player",
    "players",
    "playername",
    "rider",
    "riders",
    "participant",
    "participants",
}
_RANK_HEADS = {"rank", "ranks", "knightrank", "experience", "level", "skill"}
# These head the ranks only if no other column holds any.
_CLASS_HEADS = {"class", "type", "tier", "grade", "category"}
_FIRST_HEADS = {"no", "nr", "number", "id", "seed"}
_FIRST_HEADS |= _NAME_HEADS | _PLAYER_HEADS | _RANK_HEADS | _CLASS_HEADS
_DELIMITERS = "\t;,|"
# A rank in the name's own cell, by how it is set off.
_ASIDES = {
    "brackets": re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]"),
    "dash": re.compile(r"(.+)(?: -+ ?|- | ?[–—] ?)(?!fighter)(.+)", re.I),
    "colon": re.compile(r"(.+): ?(.+)"),
    "comma": re.compile(r"(.+), ?(.+)"),
}
_ENDS_IN_A_RANK = re.compile(r"(?<!\bthe)\W((?:in)?experienced|normal|non\W?fighter)$", re.I)
# Excel's note of its delimiter, a comment, a code fence, and a row of empty cells.
_NOT_A_ROW = re.compile(r""""?sep=."?\s*$|#\s|```|[\s,;"]*$""")
_LIST_MARK = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
_STYLE = re.compile(r"(?:sir|sire|ser|dame|lady|lord|count|countess|baron|duke|brother)\b", re.I)
_TITLE_WORDS = re.compile(
    r"\b(?:roster|tourney|tournament|knights|entrants|entries|jousts?|list|export(?:ed)?|report|\d{4})\b"
    r"|\b(?:m[eê]l[eé]e|championships?|cup|games|lists|participants|players|sign-?ups?)\b|:$",
    re.I,
)
_BYNAME = re.compile(r" (?:of|the|de|du|von) .*", re.I)


class Recruit(NamedTuple):
    name: str
    rank: Rank


class Roster(NamedTuple):
    recruits: list[Recruit]
    # Lines that were taken for a title, so that the GM can be told.
    titles: list[str]
    # A sentence for each thing that could have been meant another way.
    doubts: list[str]


class _Row(NamedTuple):
    line: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_a_rank(self) -> bool:
        return any(_rank(cell) or _rank(_aside(cell).words) for cell in self.filled)


class _Columns(NamedTuple):
    name: int
    ranks: list[int]
    # The headings of the rest, if no column gives ranks.
    ignored: list[str]


class _Aside(NamedTuple):
    """Words that are set off at the end of a name, as a rank may be."""

    name: str
    words: str = ""
    form: str = ""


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
    rows = max((_rows(text, delimiter) for delimiter in _DELIMITERS), key=_fit)
    titles, columns, body = _sections([_parted(row) for row in rows])
    if len(body) > MOST_ROWS:
        raise Refusal(f"A roster can have at most {MOST_ROWS:,} rows, and this has {len(body):,}.")
    if not body:
        raise Refusal("The roster has no names. Put one on each line, with a rank if you like.")
    taken = {name_key(name): "is already a knight of this campaign" for name in known_names}
    asides = [_aside(_name_and_rank(row, columns)[0]) for row in body]
    ranked_forms = {aside.form for aside in asides if _rank(aside.words)}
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


def _letters(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def _rank(cell: str) -> Rank | None:
    return _RANKS.get(_letters(cell).removeprefix("knight").removesuffix("knight"))


def _aside(cell: str) -> _Aside:
    if len(cell) > 2 * limits.NAME_CHARACTERS:
        return _Aside(cell)
    found = [
        _Aside(match[1].strip(), match[2].strip(), form)
        for form, pattern in _ASIDES.items()
        if (match := pattern.fullmatch(cell))
    ]
    return max(found, key=lambda aside: bool(_rank(aside.words)), default=_Aside(cell))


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
        rows.append(_Row(number, line, [tidy_line(cell) for cell in cells]))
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


def _parted(row: _Row) -> _Row:
    """A row that was added later may use another delimiter. Only a comma can be part of a name."""
    if len(row.filled) > 1:
        return row
    for delimiter in _DELIMITERS:
        other = row._replace(cells=[tidy_line(cell) for cell in _cells([row.text], delimiter)[0]])
        is_parted = sum(bool(_letters(cell)) for cell in other.cells) > 1
        if is_parted and (delimiter != "," or other.has_a_rank):
            return other
    return row


def _is_header(row: _Row) -> bool:
    heads = {_letters(cell) for cell in row.filled}
    if row.has_a_rank:
        return False
    # "Guy,player" and "Guy,knight" are knights with a wrong rank.
    if len(row.filled) == 2 and _letters(row.filled[1]) in {"knight", *_PLAYER_HEADS}:
        return _letters(row.filled[0]) in _FIRST_HEADS or not _letters(row.filled[0])
    return bool(heads & (_NAME_HEADS | _PLAYER_HEADS))


def _sections(rows: list[_Row]) -> tuple[list[_Row], _Columns | None, list[_Row]]:
    """The title rows, the columns if a header gives them, and the rest."""
    headers = [row for row in rows[:_HEADER_WITHIN] if _is_header(row)]
    if headers:
        # A title can be the one word "Knights", above a header that says more.
        header = max(headers, key=lambda row: len(row.filled))
        titles = [row for row in rows[: rows.index(header)] if not row.has_a_rank]
        body = [row for row in rows if row not in titles and row.cells != header.cells]
        return titles, _columns(header, body), body
    count = 0
    while count < min(3, len(rows) - 1) and _is_title(rows[count], rows[count + 1 :]):
        count += 1
    return rows[:count], None, rows[count:]


def _columns(header: _Row, body: list[_Row]) -> _Columns:
    heads = [_letters(cell) for cell in header.cells]

    def under(known: set[str], best: str = "") -> list[int]:
        found = [index for index, head in enumerate(heads) if head in known]
        return sorted(found, key=lambda index: best not in heads[index])[:1]

    [name] = under(_NAME_HEADS, "name") or under(_PLAYER_HEADS)
    cells = [(at, cell) for row in body for at, cell in enumerate(row.cells) if at != name]
    ranks = (
        under(_RANK_HEADS, "rank")
        or sorted({at for at, cell in cells if _rank(cell)})
        or under(_CLASS_HEADS)
        or sorted({at for at, cell in cells if cell and at >= len(heads)})
    )
    others = [cell for at, cell in enumerate(header.cells) if cell and at != name]
    return _Columns(name, ranks, [] if ranks else others)


def _is_title(row: _Row, rest: list[_Row]) -> bool:
    """It reads like a title, or stands apart above knights who all have ranks."""
    words = " ".join(row.filled)
    if _STYLE.match(words) or row.has_a_rank:
        return False
    stands_apart = (
        len(rest) > 1 and rest[0].line > row.line + 1 and rest[1].line == rest[0].line + 1
    )
    # In "Guy of the Tourney", the word is only part of a byname.
    return bool(words.endswith(":") or _TITLE_WORDS.search(_BYNAME.sub("", words))) or (
        stands_apart and all(other.has_a_rank for other in rest)
    )


def _name_and_rank(row: _Row, columns: _Columns | None) -> tuple[str, str]:
    if columns and len(row.cells) > 1:
        cells = dict(enumerate(row.cells))
        name, given = cells.get(columns.name, ""), [cells.get(at, "") for at in columns.ranks]
        rank = max(given, key=lambda cell: (bool(_rank(cell)), bool(cell)), default="")
        # A short row has its rank next to the name, whatever columns the header puts between.
        is_short = len(row.cells) <= max(columns.ranks, default=0)
        rank = rank or next(filter(_rank, row.cells if is_short else ()), "")
    else:
        filled = row.filled[1:] if row.filled[0].isdecimal() and row.filled[1:] else row.filled
        if len(filled) == 2 and _rank(filled[0]) and not _rank(filled[1]):
            filled = filled[::-1]
        name, rank = [*filled, ""][:2]
    return _LIST_MARK.sub("", name), rank


def _recruit(row: _Row, columns: _Columns | None, ranked_forms: set[str]) -> Recruit:
    """`ranked_forms` are the ways in which this roster sets a rank off from a name."""
    name, rank = _name_and_rank(row, columns)
    aside, is_quoted = _aside(name), f'"{name}"' in row.text
    if not rank and (_rank(aside.words) or (aside.form in ranked_forms and not is_quoted)):
        name, rank = aside.name, aside.words
    if not rank and _rank(aside.name):
        name, rank = aside.words or name, aside.name
    if rank and not _rank(rank):
        raise Refusal(
            f"“{rank[:40]}” is not a rank. Use non-fighter, inexperienced, normal or experienced. "
            "If it is part of the name, put the whole name in double quotes."
        )
    if _rank(name):
        raise Refusal(f"“{name}” is a rank, and has no name beside it.")
    if not (rank or is_quoted) and (ending := _ENDS_IN_A_RANK.search(name)):
        raise Refusal(
            f"“{ending[1]}” could be a rank or part of the name. Put a comma before it, "
            "or put the whole name in double quotes."
        )
    return Recruit(clean_line(name, "The name"), _rank(rank) or Rank.NORMAL)


def _doubts(body: list[_Row], columns: _Columns | None) -> list[str]:
    doubts = []
    if columns and columns.ignored and not any(row.has_a_rank for row in body):
        headings = ", ".join(f"“{heading[:40]}”" for heading in columns.ignored[:3])
        doubts.append(f"No rank was found under {headings}, so every knight is normal.")
    unranked = [(row, _name_and_rank(row, columns)[0]) for row in body if not row.has_a_rank]
    if not columns and unranked and len(body) > 1:
        row, name = unranked[0]
        is_odd = len(unranked) == 1 or _TITLE_WORDS.search(name)
        if row == body[0] and is_odd and not _STYLE.match(name):
            doubts.append(f"“{name}” was taken for a knight. If it is a title, delete that knight.")
    whole = [name for row, name in unranked if _aside(name).words and f'"{name}"' not in row.text]
    if whole:
        more = f", and so were {len(whole) - 1} more like it" if whole[1:] else ""
        doubts.append(f"All of “{whole[0]}” was taken for a name, with a normal rank{more}.")
    return doubts

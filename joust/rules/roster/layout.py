"""Which delimiter a roster uses, which rows are titles, and which column holds what."""

import re
from typing import NamedTuple

from joust.rules.roster.ranks import letters, rank_of
from joust.rules.roster.rows import DELIMITERS, Row, parted_again, rows_of

_HEADER_WITHIN = 12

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

STYLE = re.compile(r"(?:sir|sire|ser|dame|lady|lord|count|countess|baron|duke|brother)\b", re.I)
TITLE_WORDS = re.compile(
    r"\b(?:roster|tourney|tournament|knights|entrants|entries|jousts?|list|export(?:ed)?|report|\d{4})\b"
    r"|\b(?:m[eê]l[eé]e|championships?|cup|games|lists|participants|players|sign-?ups?)\b|:$",
    re.I,
)
_BYNAME = re.compile(r" (?:of|the|de|du|von) .*", re.I)


class Columns(NamedTuple):
    name: int
    ranks: list[int]
    # The headings of the rest, if no column gives ranks.
    ignored: list[str]


def layout_of(text: str) -> tuple[list[Row], Columns | None, list[Row]]:
    """The title rows, the columns if a header gives them, and the rest."""
    best = max((rows_of(text, delimiter) for delimiter in DELIMITERS), key=_fit)
    rows = [parted_again(row) for row in best]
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


def _fit(rows: list[Row]) -> tuple[int, int]:
    """Scores a delimiter by the ranks and headings that it finds, then by the lines it parts."""
    parted = [row for row in rows if len(row.cells) > 1]
    known = sum(_is_header(row) or any(map(rank_of, row.cells)) for row in parted)
    return known, sum(len(row.filled) > 1 or not row.cells[-1] for row in parted)


def _is_header(row: Row) -> bool:
    heads = {letters(cell) for cell in row.filled}
    if row.has_a_rank:
        return False
    # "Guy,player" and "Guy,knight" are knights with a wrong rank.
    if len(row.filled) == 2 and letters(row.filled[1]) in {"knight", *_PLAYER_HEADS}:
        return letters(row.filled[0]) in _FIRST_HEADS or not letters(row.filled[0])
    return bool(heads & (_NAME_HEADS | _PLAYER_HEADS))


def _columns(header: Row, body: list[Row]) -> Columns:
    heads = [letters(cell) for cell in header.cells]

    def under(known: set[str], best: str = "") -> list[int]:
        found = [index for index, head in enumerate(heads) if head in known]
        return sorted(found, key=lambda index: best not in heads[index])[:1]

    [name] = under(_NAME_HEADS, "name") or under(_PLAYER_HEADS)
    cells = [(at, cell) for row in body for at, cell in enumerate(row.cells) if at != name]
    ranks = (
        under(_RANK_HEADS, "rank")
        or sorted({at for at, cell in cells if rank_of(cell)})
        or under(_CLASS_HEADS)
        or sorted({at for at, cell in cells if cell and at >= len(heads)})
    )
    others = [cell for at, cell in enumerate(header.cells) if cell and at != name]
    return Columns(name, ranks, [] if ranks else others)


def _is_title(row: Row, rest: list[Row]) -> bool:
    """It reads like a title, or stands apart above knights who all have ranks."""
    words = " ".join(row.filled)
    if STYLE.match(words) or row.has_a_rank:
        return False
    stands_apart = (
        len(rest) > 1 and rest[0].line > row.line + 1 and rest[1].line == rest[0].line + 1
    )
    # In "Guy of the Tourney", the word is only part of a byname.
    return bool(words.endswith(":") or TITLE_WORDS.search(_BYNAME.sub("", words))) or (
        stands_apart and all(other.has_a_rank for other in rest)
    )

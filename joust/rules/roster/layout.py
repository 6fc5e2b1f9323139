"""Which delimiter a roster uses, and which of its rows are titles or a header."""

import re

from joust.rules.roster.columns import Columns, columns_under, is_header
from joust.rules.roster.ranks import rank_of
from joust.rules.roster.rows import DELIMITERS, Row, one_knight_each, parted_again, rows_of

__all__ = ["STYLE", "TITLE_WORDS", "Columns", "layout_of"]

_HEADER_WITHIN = 12

STYLE = re.compile(r"(?:sir|sire|ser|dame|lady|lord|count|countess|baron|duke|brother)\b", re.I)
TITLE_WORDS = re.compile(
    r"\b(?:roster|tourney|tournament|knights|entrants|entries|jousts?|list|export(?:ed)?|report|\d{4})\b"
    r"|\b(?:m[eê]l[eé]e|championships?|cup|games|lists|participants|players|sign-?ups?)\b|:$",
    re.I,
)
_BYNAME = re.compile(r" (?:of|the|de|du|von) .*", re.I)


def layout_of(text: str) -> tuple[list[Row], Columns | None, list[Row]]:
    """The title rows, the columns if a header gives them, and the rest."""
    best = max((rows_of(text, delimiter) for delimiter in DELIMITERS), key=_fit)
    rows = [parted_again(row) for row in best]
    headers = [row for row in rows[:_HEADER_WITHIN] if is_header(row)]
    if headers:
        # A title can be the one word "Knights", above a header that says more.
        header = max(headers, key=lambda row: len(row.filled))
        titles = [row for row in rows[: rows.index(header)] if not row.has_a_rank]
        body = [row for row in rows if row not in titles and row.cells != header.cells]
        return titles, columns_under(header, body), body
    count = 0
    while count < min(3, len(rows) - 1) and _is_title(rows[count], rows[count + 1 :]):
        count += 1
    is_alone = len(rows) == count + 1
    body = [one for row in rows[count:] for one in one_knight_each(row, is_alone=is_alone)]
    return rows[:count], None, body


def _fit(rows: list[Row]) -> tuple[int, int]:
    """Scores a delimiter by the ranks and headings that it finds, then by the lines it parts."""
    parted = [row for row in rows if len(row.cells) > 1]
    known = sum(is_header(row) or any(map(rank_of, row.cells)) for row in parted)
    return known, sum(len(row.filled) > 1 or not row.cells[-1] for row in parted)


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

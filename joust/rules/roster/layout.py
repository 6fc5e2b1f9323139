"""Which delimiter a roster uses, and which of its rows are titles or a header."""

import re
from typing import NamedTuple

from joust.rules.roster.columns import Use, ignored_headings, is_header, uses_under
from joust.rules.roster.ranks import rank_of
from joust.rules.roster.rows import DELIMITERS, Row, one_knight_each, parted_again, rows_of

_HEADER_WITHIN = 12
_DELIMITER_WITHIN = 5000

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
    """As `parts_of`, with the columns in place of the header. Kept for programs that call it."""
    titles, header, body = parts_of(text)
    if not header:
        return titles, None, body
    uses = uses_under(header, body)
    names, ranks = ([at for at in sorted(uses) if uses[at] == use] for use in (Use.NAME, Use.RANK))
    return titles, Columns(min(names, default=-1), ranks, ignored_headings(header, uses)), body


def parts_of(text: str) -> tuple[list[Row], Row | None, list[Row]]:
    """The title rows, the header if there is one, and a row for each knight."""
    delimiter = max(DELIMITERS, key=lambda one: _fit(rows_of(text[:_DELIMITER_WITHIN], one)))
    rows = [parted_again(row) for row in rows_of(text, delimiter)]
    # A title can be the one word "Knights", above a header that says more.
    headers = filter(is_header, rows[:_HEADER_WITHIN])
    if header := max(headers, key=lambda row: len(row.filled), default=None):
        titles = [row for row in rows[: rows.index(header)] if not row.has_a_rank]
        body = [row for row in rows if row not in titles and row.cells != header.cells]
    else:
        titles = []
        while len(titles) < 3 and rows[1:] and _is_title(rows[0], rows[1:]):
            titles.append(rows.pop(0))
        body = [one for row in rows for one in one_knight_each(row, is_alone=len(rows) == 1)]
    return titles, header, body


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

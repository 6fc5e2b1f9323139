"""Reads a list for the world: `Name: description` lines, or a spreadsheet's rows."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from campaigns import limits
from campaigns.lists.previews import MOST_MENUS, fingerprint_of, layout_of, omissions_of
from campaigns.refusal import Refusal
from campaigns.text import clean_line, clean_text, name_key, tidy_line
from campaigns.world.entries import too_many_names

MOST_ROWS = 1000
# The headings may be this far down, under a title.
_TOP_ROWS = 10


class Use(StrEnum):
    NAME = "name"
    DESCRIPTION = "description"
    KIND = "kind"
    ALIASES = "aliases"
    SECRET = "secret"
    IGNORE = "ignore"

    @property
    def label(self) -> str:
        """As an entry's own form has it."""
        return {"aliases": "other names", "secret": "note for GMs"}.get(self, self.value)


_HEADINGS = {
    Use.SECRET: r".*\b(secrets?|gms?|dm|private)\b.*",
    Use.ALIASES: r"alias(es)?|other names|also known as|aka",
    Use.NAME: r"(\w+ )?names?|npcs?|characters?",
    Use.KIND: r"kind|type|category",
    Use.DESCRIPTION: r"desc(ription)?|about|details|summary|bio",
}
_KINDS = {
    **dict.fromkeys(["person", "people", "npc", "character"], "person"),
    **dict.fromkeys(["place", "location"], "place"),
    **dict.fromkeys(["thing", "item", "object"], "thing"),
}
_BULLET = re.compile(r"\A\s*+(?:[-*•]|\d{1,3}[.)])\s+")
# A code fence, a ruled line, a heading or comment, or Excel's note of its delimiter.
_NOT_A_ROW = re.compile(r'```|[-=_*]{3,}\s*$|#+ |"?sep=')
_AFTER_A_NAME = re.compile(r":(?!\d|//)|：| [-–—] ")


class Newcomer(NamedTuple):
    name: str
    kind: str
    description: str
    aliases: str
    secret: str


class Row(NamedTuple):
    line: int
    cells: list[str]


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str
    is_fault: bool


class Listing(NamedTuple):
    newcomers: list[Newcomer]
    skipped: list[Skipped]
    layout: dict[str, Any]

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.newcomers)

    def preview(self) -> dict[str, Any]:
        own = {"prospects": self.newcomers, "fingerprint": self.fingerprint}
        return own | self.layout | omissions_of(self.skipped)


def read_list(text: str, kind: str, known: Iterable[str], chosen: Mapping[int, Use]) -> Listing:
    rows = _rows_of(text.removeprefix("\ufeff"))
    top = _header_among([row.cells for row in rows])
    header, above = ([], []) if top is None else (rows[top].cells, rows[:top])
    guessed, rows = _headed(header), rows[len(above) + bool(header) :]
    if not rows:
        raise Refusal("The list is empty.", code="empty")
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A list can have at most {MOST_ROWS:,} rows.", code="too-large")
    width = max(len(row.cells) for row in rows)
    if not header:
        numbered = width > 1 and all(row.cells[0].isdigit() for row in rows)
        guessed = [*[Use.IGNORE] * numbered, Use.NAME, Use.DESCRIPTION][:width]
    guessed += [Use.IGNORE] * (width - len(guessed))
    uses = [chosen.get(at, use) for at, use in enumerate(guessed)]
    listing = Listing([], [], layout_of(header, [row.cells for row in rows], guessed, uses))
    for line, cells in above:
        listing.skipped.append(Skipped(line, " ".join(cells), "It is above the headings.", False))
    taken = dict.fromkeys(map(name_key, known), "The world has it already.")
    for line, cells in rows:
        typed = ", ".join(filter(None, cells))
        try:
            one = _newcomer(cells, uses, kind)
        except Refusal as refusal:
            listing.skipped.append(Skipped(line, typed, str(refusal), True))
            continue
        if reason := taken.get(key := name_key(one.name)):
            listing.skipped.append(Skipped(line, typed, reason, False))
        else:
            taken[key] = f"Line {line} has the same name."
            listing.newcomers.append(one)
    return listing


def _header_among(rows: list[list[str]]) -> int | None:
    """Under a title, one word is too little to go by."""
    for at, cells in enumerate(rows[:_TOP_ROWS]):
        uses = set(_headed(cells)) - {Use.IGNORE}
        if Use.NAME in uses and (not at or len(uses) > 1):
            return at
    return None


def _headed(cells: list[str]) -> list[Use]:
    """Only the first column of names is read, so that "Player name" joins no other."""
    uses: list[Use] = []
    for heading in (tidy_line(cell[:60]).lower() for cell in cells[:MOST_MENUS]):
        fits = (use for use, words in _HEADINGS.items() if re.fullmatch(words, heading))
        use = next(fits, Use.IGNORE)
        uses.append(Use.IGNORE if use == Use.NAME and use in uses else use)
    return uses


def _rows_of(text: str) -> list[Row]:
    """It stops once there are surely too many."""
    lines = ["" if _NOT_A_ROW.match(one) else one for one in io.StringIO(text, newline=None)]
    delimiter, rows = _delimiter_of([line for line in lines if line.strip()][:20]), []
    reader = csv.reader(lines, delimiter=delimiter or ",", strict=delimiter != "\t")
    cut = (_AFTER_A_NAME.split(_BULLET.sub("", one), 1) for one in lines)
    line = 1
    try:
        for cells in reader if delimiter else cut:
            if any(cells := [cell.strip() for cell in cells[:MOST_MENUS]]):
                rows.append(Row(line, cells))
            if len(rows) > _TOP_ROWS + MOST_ROWS:
                break
            line = reader.line_num + 1 if delimiter else line + 1
    except csv.Error:
        sentence = f"Line {line} has a stray quotation mark, or a cell that is far too long."
        raise Refusal(sentence, code="bad-list") from None
    return rows


def _delimiter_of(lines: list[str]) -> str:
    """People put a space after a comma, and spreadsheets do not. With none, it was typed."""
    for delimiter in "\t;,":
        rows = [line.replace('"', "").split(delimiter) for line in lines]
        if (top := _header_among(rows)) is not None and rows[top][1:]:
            return delimiter
    starts = [_AFTER_A_NAME.split(line, 1)[0] for line in lines]
    for delimiter in "\t;,":
        tight = sum(bool(re.search(f"{delimiter}(?! )", start)) for start in starts)
        if 2 * tight > len(lines) or (tight and delimiter == "\t"):
            return delimiter
    return ""


def _newcomer(cells: list[str], uses: list[Use], kind: str) -> Newcomer:
    def read(wanted: Use, between: str = "\n\n") -> str:
        own = (cell for cell, use in zip(cells, uses, strict=False) if use == wanted and cell)
        return between.join(own)

    name = clean_line(read(Use.NAME, " "), "The name")
    others = [one for one in re.split(r"[,;\n]", read(Use.ALIASES)) if one.strip()]
    if len(others) > limits.OTHER_NAMES:
        raise too_many_names()
    return Newcomer(
        name,
        _KINDS.get(read(Use.KIND).lower().removesuffix("s"), kind),
        clean_text(
            read(Use.DESCRIPTION), "The description", limits.POST_CHARACTERS, required=False
        ),
        "\n".join(clean_line(one, "Another name") for one in others),
        clean_text(read(Use.SECRET), "The note", limits.POST_CHARACTERS, required=False),
    )

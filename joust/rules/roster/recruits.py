"""A name and a rank from each row, or the reason that it gives none."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from campaigns.refusal import Refusal
from campaigns.text import clean_line, name_key
from joust.rules.hands import Rank
from joust.rules.roster.columns import NO_COLUMN, Columns, Use, columns_for, columns_in
from joust.rules.roster.entries import Entry, doubts_about, entry_in
from joust.rules.roster.layout import layout_of
from joust.rules.roster.ranks import aside_of, rank_of
from joust.rules.roster.rows import DELIMITERS, MOST_CELLS, MOST_ROWS, NOT_A_ROW, Row

_MOST_FAULTS = 8
_ENDS_IN_A_RANK = re.compile(r"(?<!\bthe)\W((?:in)?experienced|normal|non\W?fighter)$", re.I)


class Recruit(NamedTuple):
    name: str
    rank: Rank


class Roster(NamedTuple):
    recruits: list[Recruit]
    # Lines that were taken for a title, so that the GM can be told.
    titles: list[str]
    # A sentence for each thing that could have been meant another way.
    doubts: list[str]
    # By name, for those who were given one.
    seeds: Mapping[str, int] = {}

    @property
    def remarks(self) -> list[str]:
        return [*(f"“{title}” was taken for a title." for title in self.titles), *self.doubts]


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str
    is_fault: bool = False


class Reading(NamedTuple):
    """All that can be made of a text, and how."""

    roster: Roster
    skipped: list[Skipped]
    header: Row | None
    body: list[Row]
    guessed: list[Use]
    uses: list[Use]

    @property
    def lack(self) -> str:
        """Why there is nobody to import, if no one line is to blame."""
        if not self.body:
            return "The roster has no names. Put one on each line, with a rank if you like."
        if not {Use.NAME, Use.SURNAME} & {*self.uses}:
            return "No column holds the knights' names. Head one “Name”, or choose it in a preview."
        return ""


def read_roster(text: str, known_names: Iterable[str] = ()) -> Roster:
    """All of it, or a refusal that names each line at fault."""
    reading = reading_of(text, known_names)
    if reading.lack:
        raise Refusal(reading.lack)
    if faults := [f"Line {one.line}: {one.reason}" for one in reading.skipped if one.is_fault]:
        more = len(faults) - _MOST_FAULTS
        ending = [f"{more} more lines are at fault."] if more > 0 else []
        raise Refusal(" ".join([*faults[:_MOST_FAULTS], *ending, "Nothing was imported."]))
    return reading.roster


def reading_of(
    text: str, known_names: Iterable[str] = (), chosen: Mapping[int, Use] | None = None
) -> Reading:
    """`chosen` overrules the guess for some columns."""
    text = re.sub("\r\n?", "\n", text.replace("\x00", "").removeprefix("\ufeff"))
    if len(re.findall(f"[^{DELIMITERS}\n]+", text)) > MOST_CELLS:
        raise Refusal(f"A roster can have at most {MOST_ROWS:,} rows, and {MOST_CELLS:,} cells.")
    titles, columns, body = layout_of(text)
    if len(body) > MOST_ROWS:
        raise Refusal(f"A roster can have at most {MOST_ROWS:,} rows, and this has {len(body):,}.")
    header, guessed = columns.header if columns else None, _guess(columns, body)
    uses = [(chosen or {}).get(at, use) for at, use in enumerate(guessed)]
    if uses != guessed:
        columns = columns_for(uses, header)
    named = [] if columns and columns.name == NO_COLUMN else body
    entries = [entry_in(row, columns or columns_in(row)) for row in named]
    recruits, seeds, faults = _recruits(entries, known_names)
    doubts = list(doubts_about(entries, columns))
    roster = Roster(recruits, [" ".join(row.filled) for row in titles], doubts, seeds)
    skipped = sorted([*faults, *_passed_over(text, titles, header)])
    return Reading(roster, skipped, header, body, guessed, uses)


def _guess(columns: Columns | None, body: list[Row]) -> list[Use]:
    """With no header, each row is read by itself, and the fullest speaks for them."""
    if not body:
        return []
    columns = columns or columns_in(max(body, key=lambda row: len(row.filled)))
    width = max(len(row.cells) for row in [*body, columns.header or body[0]])
    return [columns.use_of(at) for at in range(width)]


def _passed_over(text: str, titles: list[Row], header: Row | None) -> Iterator[Skipped]:
    for row in titles:
        yield Skipped(
            row.line, row.text, "It was taken for a title. If it is a knight, add a rank."
        )
    for number, line in enumerate(text.split("\n"), start=1):
        if header and line == header.text:
            yield Skipped(number, line, "It heads the columns.")
        elif (found := NOT_A_ROW.match(line)) and found.lastgroup:
            why = "It is a comment." if found["comment"] else "It only lays the list out."
            yield Skipped(number, line, why)


def _recruits(
    entries: list[Entry], known_names: Iterable[str]
) -> tuple[list[Recruit], dict[str, int], list[Skipped]]:
    taken = {name_key(name): "is already a knight of this campaign" for name in known_names}
    asides = [aside_of(entry.name) for entry in entries]
    ranked_forms = {aside.form for aside in asides if rank_of(aside.words)}
    recruits, seeds, faults = [], {}, []
    for entry in entries:
        try:
            recruit = _recruit(entry, ranked_forms)
            if clash := taken.get(name_key(recruit.name)):
                raise Refusal(f"“{recruit.name}” {clash}.")
        except Refusal as fault:
            faults.append(Skipped(entry.row.line, entry.row.text, str(fault), is_fault=True))
            continue
        taken[name_key(recruit.name)] = f"is also on line {entry.row.line}"
        recruits.append(recruit)
        if entry.seed_number:
            seeds[recruit.name] = entry.seed_number
    return recruits, seeds, faults


def _recruit(entry: Entry, ranked_forms: set[str]) -> Recruit:
    """`ranked_forms` are the ways in which this roster sets a rank off from a name."""
    name, rank = entry.name, entry.rank
    aside, is_quoted = aside_of(name), f'"{name}"' in entry.row.text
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

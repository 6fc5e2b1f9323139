"""A whole roster: its recruits, the lines that give none, and the doubts to tell the GM."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from campaigns.refusal import Refusal
from campaigns.text import name_key
from joust.rules.hands import Rank
from joust.rules.roster.columns import Use, ignored_headings, uses_in, uses_under
from joust.rules.roster.entries import Entry
from joust.rules.roster.layout import STYLE, TITLE_WORDS, parts_of
from joust.rules.roster.ranks import rank_of
from joust.rules.roster.rows import DELIMITERS, MOST_CELLS, MOST_ROWS, NOT_A_ROW, Row

_MOST_TOLD = 8
_TITLE = "It was taken for a title. If it is a knight, add a rank."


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
    roster: Roster
    skipped: list[Skipped]
    header: Row | None
    body: list[Row]
    guessed: list[Use]
    uses: list[Use]
    # Why there is nobody to import, if no one line is to blame.
    lack: str


def read_roster(text: str, known_names: Iterable[str] = ()) -> Roster:
    """All of it, or a refusal that names each line at fault."""
    reading = reading_of(text, known_names)
    if reading.lack:
        raise Refusal(reading.lack, code="empty")
    if faults := [f"Line {one.line}: {one.reason}" for one in reading.skipped if one.is_fault]:
        raise Refusal(
            " ".join([*_first(faults, "lines are at fault"), "Nothing was imported."]),
            code="faulty-roster",
        )
    return reading.roster


def reading_of(
    text: str, known_names: Iterable[str] = (), chosen: Mapping[int, Use] | None = None
) -> Reading:
    """All that can be made of a text, and how. `chosen` overrules the guess for some columns."""
    text = re.sub("\r\n?", "\n", text.replace("\x00", "").removeprefix("\ufeff"))
    if len(re.findall(f"[^{DELIMITERS}\n]+", text)) > MOST_CELLS:
        raise Refusal(
            f"A roster can have at most {MOST_ROWS:,} rows, and {MOST_CELLS:,} cells.",
            code="too-large",
        )
    titles, header, body = parts_of(text)
    if len(body) > MOST_ROWS:
        raise Refusal(
            f"A roster can have at most {MOST_ROWS:,} rows, and this has {len(body):,}.",
            code="too-large",
        )
    # With no header, each row is read by itself, and the fullest speaks for them in the menus.
    columns = uses_under(header, body) if header else {}
    guess = columns or (uses_in(max(body, key=lambda row: len(row.filled))) if body else {})
    width = max((len(row.cells) for row in [*body, header] if row), default=0)
    guessed = [guess.get(at, Use.IGNORE) for at in range(width)]
    uses = [(chosen or {}).get(at, use) for at, use in enumerate(guessed)]
    if uses != guessed:
        columns = dict(enumerate(uses))
    lack = _lack(body, uses)
    entries = [] if lack else [Entry(row, columns) for row in body]
    recruits, seeds, faults = _recruits(entries, known_names)
    doubts = _first(list(_doubts(entries, header, columns)), "could have been meant another way")
    roster = Roster(recruits, [" ".join(row.filled) for row in titles], doubts, seeds)
    skipped = sorted([*faults, *_passed_over(text, titles, header)])
    return Reading(roster, skipped, header, body, guessed, uses, lack)


def _lack(body: list[Row], uses: list[Use]) -> str:
    if not body:
        return "The roster has no names. Put one on each line, with a rank if you like."
    if Use.NAME not in uses and Use.SURNAME not in uses:
        return "No column holds the knights' names. Head one “Name”, or choose it in a preview."
    return ""


def _recruits(
    entries: list[Entry], known_names: Iterable[str]
) -> tuple[list[Recruit], dict[str, int], list[Skipped]]:
    taken = {name_key(name): "is already a knight of this campaign" for name in known_names}
    ranked_forms = {entry.aside.form for entry in entries if rank_of(entry.aside.words)}
    recruits, seeds, faults = [], {}, []
    for entry in entries:
        try:
            name, rank = entry.name_and_rank(ranked_forms)
            if clash := taken.get(name_key(name)):
                raise Refusal(f"“{name}” {clash}.", code="name-taken")
        except Refusal as fault:
            faults.append(Skipped(entry.row.line, entry.row.text, str(fault), is_fault=True))
            continue
        taken[name_key(name)] = f"is also on line {entry.row.line}"
        recruits.append(Recruit(name, rank))
        if entry.seed:
            seeds[name] = entry.seed
    return recruits, seeds, faults


def _doubts(entries: list[Entry], header: Row | None, columns: dict[int, Use]) -> Iterator[str]:
    unranked = [one for one in entries if not one.is_ranked]
    if header and entries and unranked == entries and (unused := ignored_headings(header, columns)):
        headings = ", ".join(f"“{heading[:40]}”" for heading in unused[:3])
        yield f"No rank was found under {headings}, so every knight is normal."
    if not header and entries[1:] and unranked[:1] == entries[:1]:
        name = entries[0].name
        if (len(unranked) == 1 or TITLE_WORDS.search(name)) and not STYLE.match(name):
            yield f"“{name}” was taken for a knight, though it may be a title."
    for line, count in Counter(one.row.line for one in entries).items():
        if count > 1:
            yield f"Line {line} was read as a list of {count} knights."
    for entry in entries:
        yield from entry.doubts()


def _passed_over(text: str, titles: list[Row], header: Row | None) -> Iterator[Skipped]:
    yield from (Skipped(row.line, row.text, _TITLE) for row in titles)
    for number, line in enumerate(text.split("\n"), start=1):
        if header and line == header.text:
            yield Skipped(number, line, "It heads the columns.")
        elif line and (found := NOT_A_ROW.match(line)) and found.lastgroup:
            why = "It is a comment." if found["comment"] else "It only lays the list out."
            yield Skipped(number, line, why)


def _first(sentences: list[str], others: str) -> list[str]:
    more = len(sentences) - _MOST_TOLD
    return [*sentences[:_MOST_TOLD], f"{more} more {others}."] if more > 0 else sentences

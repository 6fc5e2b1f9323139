"""The name, rank and seed that one row gives, and what in it could have been meant another way."""

import re
from collections.abc import Iterator

from campaigns.refusal import Refusal
from campaigns.text import clean_line
from joust.rules.hands import Rank
from joust.rules.roster.columns import Use, uses_in
from joust.rules.roster.ranks import aside_of, rank_of
from joust.rules.roster.rows import Row

_LIST_MARK = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
_SEED = re.compile(r"#?0*((?!0)\d{1,4})(?:\.0*)?")
_ENDS_IN_A_RANK = re.compile(r"(?<!\bthe)\W((?:in)?experienced|normal|non\W?fighter)$", re.I)


class Entry:
    def __init__(self, row: Row, uses: dict[int, Use]) -> None:
        """A lone cell is a name, whatever its column."""
        self.row, self.uses = row, uses if uses and row.cells[1:] else uses_in(row)
        self.name = _LIST_MARK.sub("", " ".join(self._cells(Use.NAME) + self._cells(Use.SURNAME)))
        # A short row has its rank next to the name, whatever columns the header puts between.
        is_short = any(at >= len(row.cells) for at, use in uses.items() if use == Use.RANK)
        ranks = self._cells(Use.RANK) or list(filter(rank_of, row.cells if is_short else ()))
        self.rank = max(ranks, key=lambda cell: bool(rank_of(cell)), default="")
        self.seed_text = "".join(self._cells(Use.SEED)[:1])
        self.seed = int(found[1]) if (found := _SEED.fullmatch(self.seed_text)) else None
        self.aside, self.is_quoted = aside_of(self.name), f'"{self.name}"' in row.text
        self.is_ranked = bool(self.rank or rank_of(self.aside.words) or rank_of(self.aside.name))

    def name_and_rank(self, ranked_forms: set[str]) -> tuple[str, Rank]:
        """`ranked_forms` are the ways in which this roster sets a rank off from a name."""
        name, rank, aside = self.name, self.rank, self.aside
        is_set_off_as_a_rank = aside.form in ranked_forms and not self.is_quoted
        if not rank and (rank_of(aside.words) or is_set_off_as_a_rank):
            name, rank = aside.name, aside.words
        if not rank and rank_of(aside.name):
            name, rank = aside.words or name, aside.name
        if rank and not rank_of(rank):
            raise Refusal(
                f"“{rank[:40]}” is not a rank. Use non-fighter, inexperienced, normal or "
                "experienced. If it is part of the name, put the whole name in double quotes.",
                code="unknown-rank",
            )
        if rank_of(name):
            raise Refusal(f"“{name}” is a rank, and has no name beside it.", code="empty")
        if not (rank or self.is_quoted) and (ending := _ENDS_IN_A_RANK.search(name)):
            raise Refusal(
                f"“{ending[1]}” could be a rank or part of the name. Put a comma before it, "
                "or put the whole name in double quotes.",
                code="ambiguous-rank",
            )
        return clean_line(name, "The name"), rank_of(rank) or Rank.NORMAL

    def doubts(self) -> Iterator[str]:
        row = self.row
        if self.aside.words and not (self.is_quoted or self.is_ranked):
            yield f"All of “{self.name}” was taken for a name, with a normal rank."
        if spare := [row.cells[at] for at in row.wordy if at not in self.uses]:
            yield f"“{spare[0][:40]}” was left out of line {row.line}, which is one knight."
        if self.seed_text and not self.seed:
            yield f"“{self.seed_text[:40]}” on line {row.line} is not a seed, and was left out."

    def _cells(self, use: Use) -> list[str]:
        return [cell for at, cell in enumerate(self.row.cells) if cell and self.uses.get(at) == use]

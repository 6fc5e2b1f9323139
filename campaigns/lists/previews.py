"""What the previews of all lists have in common."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from campaigns.refusal import conflict

MOST_MENUS = 100
MOST_SKIPPED_SHOWN = 1000
CELLS_SHOWN = 3


class Column(NamedTuple):
    number: int
    heading: str
    cells: list[str]
    use: str


@dataclass(frozen=True)
class Previewed:
    """The fingerprint of what a GM was shown, and the columns that they chose."""

    fingerprint: str
    chosen: Mapping[int, Any]

    def require(self, fingerprint: str) -> None:
        if fingerprint != self.fingerprint:
            sentence = "The preview has changed, so nothing was imported. Check it, and go on."
            raise conflict(sentence, code="stale")


def fingerprint_of(*made: object) -> str:
    return hashlib.sha256(ascii(made).encode()).hexdigest()[:32]


def layout_of(
    header: Sequence[str],
    body: Sequence[Sequence[str]],
    guessed: Sequence[str],
    uses: Sequence[str],
) -> dict[str, Any]:
    headings, columns = dict(enumerate(header)), []
    for at, use in enumerate(uses[:MOST_MENUS]):
        cells = [row[at] if at < len(row) else "" for row in body]
        if any(cells) or use != "ignore":
            heading = headings.get(at) or f"Column {at + 1}"
            # Side by side, they read as rows, so an empty cell keeps its place.
            # A column that would show nothing shows its first values instead.
            if not any(cells[:CELLS_SHOWN]):
                cells = [cell for cell in cells if cell]
            columns.append(Column(at, heading, cells[:CELLS_SHOWN], use))
    return {"columns": columns, "guessed": " ".join(guessed[:MOST_MENUS])}


def omissions_of(skipped: Sequence[Any]) -> dict[str, Any]:
    """Each has a `line`, its `text`, a `reason`, and whether it `is_fault`."""
    return {
        "skipped": skipped[:MOST_SKIPPED_SHOWN],
        "skipped_count": len(skipped),
        "has_faults": any(one.is_fault for one in skipped),
    }

"""A draw, its standings and its field, cut into pages for a screen. Lengths are in rems."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from joust.models import Entrant, Joust
from joust.queries.bracket import Box, Column, is_a_tree, rounds_in_play, sections_of
from joust.queries.draws import Draw
from joust.queries.standings import tables_of
from joust.rules.brackets import LOSERS, MAIN, THIRD
from joust.rules.fitting import Item, height_of, paged

# These follow screen.css.
BOARD_HEIGHT, STRIP_HEIGHT = 37.5, 7.8
_UNDER_A_LABEL = BOARD_HEIGHT - 1.7
COLUMN_WIDTH = 25
_IN_PLAY = (Joust.Status.RIDING, Joust.Status.PENDING)


class Row(NamedTuple):
    number: int | None
    entrant: Entrant
    figure: str = ""


class Board(NamedTuple):
    """It has one or the other."""

    title: str
    columns: Sequence[Column] = ()
    # Each with its label, if it has one.
    lists: Sequence[tuple[str, Sequence[Row]]] = ()
    is_a_tree: bool = False
    # How many columns stand side by side, if short ones also stand beneath them.
    across: int = 0

    @property
    def scale(self) -> int:
        """In percent. A short column that stands alone is enlarged, for the back of the hall."""
        heights = [
            *(sum(map(_box_height, column.boxes)) for column in self.columns),
            *(sum(map(_row_height, rows)) for _, rows in self.lists),
        ]
        if len(heights) != 1 or not self.across:
            return 100
        return next(
            (one for one in (200, 150) if (heights[0] + 1.7) * one <= BOARD_HEIGHT * 100), 100
        )


def _box_height(box: Box, width: float = COLUMN_WIDTH) -> float:
    def height(text: str, points: int | str) -> float:
        return height_of(text, width - 5.5 - len(str(points)) * 0.6) + 0.5

    texts = (str(line.entrant or line.text) for line in box.lines)
    return 0.6 + sum(map(height, texts, (line.points for line in box.lines)))


def _row_height(row: Row, width: float = COLUMN_WIDTH) -> float:
    return height_of(str(row.entrant), width - 6.5 - len(row.figure) * 0.6) + 0.8


def _is_in_play(box: Box) -> bool:
    return bool(box.joust and box.joust.status in _IN_PLAY)


def _in_play(draw: Draw) -> Iterator[tuple[str, list[Column], int]]:
    """Each section that has a joust to ride, with the index of the first such round."""
    for section, columns in sections_of(draw, rounds_in_play(draw)):
        playing = (at for at, one in enumerate(columns) if any(map(_is_in_play, one.boxes)))
        last = len(columns) - 1 if draw.is_finished and section in (MAIN, LOSERS) else None
        if (at := next(playing, last)) is not None:
            yield section, columns, at


def draw_boards(draw: Draw, across: int) -> Iterator[Board]:
    """The rounds in play, `across` columns at a time."""
    loose: list[Column] = []
    for section, columns, at in _in_play(draw):
        if is_a_tree(draw, section) and section != THIRD:
            start = max(0, min(at, len(columns) - across))
            title = "The losers' bracket" if section == LOSERS else "The bracket"
            cuts = _cuts(columns[start : start + across])
            yield from (Board(title, cut, is_a_tree=True) for cut in cuts)
        else:
            stacks = paged(
                (one for one in columns[at].boxes if one.number), _box_height, _UNDER_A_LABEL, 1
            )
            loose += [Column(columns[at].label, boxes, "") for [boxes] in stacks]
    for page in _in_rows(loose, lambda one: sum(map(_box_height, one.boxes)), across):
        yield Board("The jousts", page, across=across)


def _in_rows(columns: list[Item], height: Callable[[Item], float], across: int) -> list[list[Item]]:
    """Pages of labelled columns, in as many rows as fit."""
    rows = (columns[at : at + across] for at in range(0, len(columns), across))
    pages = paged(rows, lambda row: 2.5 + max(map(height, row)), BOARD_HEIGHT, 1)
    return [[one for row in page for one in row] for [page] in pages]


def _cuts(columns: list[Column]) -> Iterator[list[Column]]:
    """Halves a bracket until each piece fits. A later round's box goes with all that lead to it."""
    tallest = (max(map(_box_height, one.boxes)) * len(one.boxes) for one in columns)
    if max(tallest) > _UNDER_A_LABEL and len(columns[0].boxes) > 1:
        for half in (0, 1):
            yield from _cuts([_half_of(one, half) for one in columns])
    elif any(box.number for box in columns[0].boxes):
        yield columns


def _half_of(column: Column, half: int) -> Column:
    middle = len(column.boxes) // 2
    boxes = (column.boxes[:middle], column.boxes[middle:])[half] if middle else column.boxes
    joins = "straight" if column.joins and len(boxes) == 1 else column.joins
    return Column(column.label, boxes, joins)


def standing_lists(draw: Draw) -> dict[str, list[Row]]:
    """By group, while there are groups to ride."""
    if draw.tournament.is_knockout or draw.drawn_for_knockout:
        rows = (
            Row(one.place, draw.entrants[one.seed - 1], f"{one.wins}–{one.losses}")
            for one in draw.standings
        )
        return {"": list(rows)}
    return {
        table.group: [
            Row(one.place, entrant, f"{one.points} pts") for one, entrant, _ in table.rows
        ]
        for table in tables_of(draw)
    }


def list_boards(title: str, lists: Mapping[str, Sequence[Row]], across: int) -> list[Board]:
    columns = [
        (label, rows)
        for label, listed in lists.items()
        for [rows] in paged(listed, _row_height, _UNDER_A_LABEL if label else BOARD_HEIGHT, 1)
    ]
    pages = _in_rows(columns, lambda one: sum(map(_row_height, one[1])), across)
    return [Board(title, lists=page, across=across) for page in pages]


def strip_boards(draw: Draw, width: float, joust_id: int) -> list[Board]:
    """For the foot of the screen: the jousts around this one, other brackets', and the leaders."""
    boards: list[Board] = []
    group = ""
    for section, columns, at in _in_play(draw):
        here = next((one for one in columns if _place_in(one.boxes, joust_id) is not None), None)
        if section in draw.group_tables:
            if not here:
                continue
            group = section
        boxes = [box for box in (here or columns[at]).boxes if box.number]
        middle = (
            _place_in(boxes, joust_id) if here else [*map(_is_in_play, boxes), True].index(True)
        )
        for count in (3, 2, 1):
            start = max(0, min((middle or 0) - count // 2, len(boxes) - count))
            shown = boxes[start : start + count]
            if all(_box_height(box, width / count) <= STRIP_HEIGHT for box in shown):
                board = Board((here or columns[at]).label, [Column("", [box], "") for box in shown])
                boards.insert(0 if here else len(boards), board)
                break
    if draw.results and (leaders := standing_lists(draw).get(group, [])[:9]):
        [first, *_] = paged(leaders, _row_height, STRIP_HEIGHT, int(width // COLUMN_WIDTH))
        if all(_row_height(row) <= STRIP_HEIGHT for rows in first for row in rows):
            boards.append(Board(group or "Standings", lists=[("", rows) for rows in first]))
    return boards


def _place_in(boxes: Sequence[Box], joust_id: int) -> int | None:
    return next(
        (at for at, box in enumerate(boxes) if box.joust and box.joust.pk == joust_id), None
    )

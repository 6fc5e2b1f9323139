from collections.abc import Iterator
from itertools import zip_longest

from django.http import QueryDict

from campaigns.forms.base import MoveForm, Text
from campaigns.text import tidy_line
from matrix.models import Action
from matrix.rules.telling import Telling
from matrix.rules.world import Element, Kind, Move


class ActionForm(MoveForm):
    """An action, a rewrite or a correction. Elements and moves are repeated fields, a row each."""

    text = Text("Your action", rows=5)

    def __init__(self, data: QueryDict | None, old: Action | None = None) -> None:
        super().__init__(
            data,
            initial={"text": old.post.text} if old else {},
            auto_id="revision_%s" if old else "action_%s",
        )
        self.sent = data or QueryDict()
        self.old = old

    def telling(self) -> Telling:
        """Fields that were left out keep their old values. `complete` says that none were."""

        def was_sent(field: str) -> bool:
            return field in self.sent or "complete" in self.sent

        elements = self._rows("new_name", "new_kind", "new_description")
        introduces = tuple(
            Element(name, kind, about) for name, kind, about in elements if name or about
        )
        moves = tuple(
            Move(*row) for row in self._rows("move_character", "move_location") if any(row)
        )
        return Telling(
            text=self["text"].value() or "",
            focus=tidy_line(self.sent.get("focus", "")) if was_sent("focus") else None,
            introduces=introduces if was_sent("new_name") else None,
            moves=moves if was_sent("move_character") else None,
        )

    @property
    def shown(self) -> Telling:
        """What the fields hold, with one blank row of each sort for a browser without scripts."""
        sent, old = self.telling(), self.old.effects if self.old else None
        introduces = old.introduces if old and sent.introduces is None else sent.introduces
        moves = old.moves if old and sent.moves is None else sent.moves
        return Telling(
            sent.text,
            old.focus.name if old and sent.focus is None else sent.focus,
            (*(introduces or ()), Element("", Kind.CHARACTER)),
            (*(moves or ()), Move("", "")),
        )

    def _rows(self, *fields: str) -> Iterator[tuple[str, ...]]:
        columns = ([tidy_line(value) for value in self.sent.getlist(field)] for field in fields)
        return zip_longest(*columns, fillvalue="")


class RemarkForm(MoveForm):
    text = Text("Your remark", rows=2)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, auto_id="remark_%s")

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.base import Line, Lines, MoveForm, Text
from campaigns.limits import NOTE_CHARACTERS
from campaigns.text import tidy_line
from matrix.models import Action
from matrix.rules.telling import REMARK_CHARACTERS, Telling
from matrix.rules.world import Element, Kind, Move


class ActionForm(MoveForm):
    """An action, a rewrite or a correction. Elements and moves are repeated fields, a row each."""

    text = Text("Your action", rows=5)
    focus = Line("Focus", "The character or location that it is about.")
    new_name = Lines("The name of each new element")
    new_kind = Lines("The kind of each", "A `character`, a `location` or a `thing`.", limit=None)
    new_description = Lines("A few words on each", limit=NOTE_CHARACTERS)
    move_character = Lines("Each character who moves")
    move_location = Lines("Where each moves to")
    complete = forms.BooleanField(
        label="Nothing is left out",
        help_text="Otherwise a revision keeps the focus, elements or moves that it does not send.",
        required=False,
    )

    def __init__(self, data: QueryDict | None, old: Action | None = None) -> None:
        super().__init__(
            data,
            initial={"text": old.post.text} if old else {},
            auto_id="revision_%s" if old else "action_%s",
        )
        self.sent = data or QueryDict()
        self.old = old

    def answers(self) -> dict[str, Any]:
        return self.values("seen", "key") | {"telling": self.telling()}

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


class RevisionForm(ActionForm):
    def __init__(self, old: Action | None, data: QueryDict | None) -> None:
        super().__init__(data, old)


class ReadingForm(MoveForm):
    position = forms.IntegerField(label="The last post to count as read", min_value=0)


class RemarkForm(MoveForm):
    text = Text("Your remark", rows=2, limit=REMARK_CHARACTERS)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, auto_id="remark_%s")

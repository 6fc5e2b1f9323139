from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.access import Viewer
from campaigns.forms.base import Line, MoveForm, Number, RowId, Text, Warned
from campaigns.forms.menus import ask_by_name
from campaigns.limits import NOTE_CHARACTERS
from joust.models import Joust, Knight
from joust.queries.knights import knight_menu, knights_in
from joust.rules.hands import Way
from joust.services.friendlies import LONGEST_CLOCK, SHORTEST_CLOCK

_CLOCKS = [
    ("", "No clock"),
    (20, "20 seconds"),
    (60, "A minute"),
    (300, "5 minutes"),
    (3600, "An hour"),
    (86400, "A day"),
]


def knight_choices(knights: Iterable[Knight]) -> list[tuple[int, str]]:
    return [(one.pk, f"{one} ({one.get_rank_display().lower()})") for one in knights]


def way_field(*, with_real: bool = True) -> forms.Field:
    choices = [
        (Way.RANK, "By rank: riders are dealt a hand, and choose their cards"),
        (Way.QUICK, "Quick: cards off the top of the deck, and rank plays no part"),
        *([(Way.REAL, "Real cards: you deal at the table, and enter each pass")] * with_real),
    ]
    return forms.ChoiceField(
        label="The way to ride",
        choices=choices,
        initial=Way.RANK,
        required=False,
        widget=forms.RadioSelect,
    )


def clock_field(kept: int | None = None) -> forms.Field:
    """`kept` is its present value, which the admin or a script may have set to any number."""
    other = [(kept, f"{kept} seconds")] if kept and kept not in dict(_CLOCKS) else []
    return Number(
        "Time to choose a card",
        (SHORTEST_CLOCK, LONGEST_CLOCK),
        help_text="A rider who is late has a card played at random.",
        required=False,
        widget=forms.Select(choices=[*_CLOCKS, *other]),
    )


class FriendlyForm(MoveForm):
    first = RowId("First knight")
    second = RowId("Second knight")
    way = way_field()
    clock = clock_field()
    session = RowId("The game session that it is held in")

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        self.fields["way"] = way_field(with_real=viewer.is_gm)
        if (menu := knight_menu(viewer.campaign)).is_long:
            ask_by_name(self, "first", menu, "My own knight")
            ask_by_name(self, "second", menu)
            return
        knights = knight_choices(knights_in(viewer))
        self.fields["first"].widget = forms.Select(choices=[("", "My own knight"), *knights])
        self.fields["second"].widget = forms.Select(choices=[("", "Choose a knight"), *knights])

    def answers(self) -> dict[str, Any]:
        first, second, way = self.values("first", "second", "way").values()
        chosen = {"first_id": first, "second_id": second, "way": way or Way.RANK}
        return chosen | self.values("clock", "key") | {"session_id": self.cleaned_data["session"]}


class DealForm(MoveForm):
    by_hand = forms.BooleanField(label="I will call each pass", required=False)


class PassForm(MoveForm):
    number = RowId("Pass")


class CardForm(PassForm):
    card = Line("Card", "As in 10H, QS or AD.", limit=None)


class RealCardsForm(PassForm):
    first = Line("The first knight's card", "As in 10H, QS or AD.", limit=None)
    second = Line("The second knight's card", limit=None)

    def answers(self) -> dict[str, Any]:
        return self.values("number") | {"cards": tuple(self.values("first", "second").values())}


class YieldForm(MoveForm):
    side = RowId("Who yields")

    def __init__(self, viewer: Viewer, joust: Joust, *args: Any) -> None:
        super().__init__(*args)
        if viewer.is_gm:
            self.fields["side"].widget = forms.RadioSelect(
                choices=list(enumerate(map(str, joust.knights)))
            )


class WarnedForm(MoveForm):
    warned = Warned()


class AnnulForm(WarnedForm):
    reason = Text("Reason", "Everyone will see it.", rows=2, limit=NOTE_CHARACTERS)


class SwitchForm(MoveForm):
    on = forms.BooleanField(label="On", required=False)

from typing import Any

from django import forms

from campaigns.access import Viewer
from campaigns.forms.base import Line, MoveForm
from joust.models import Joust
from joust.queries.purses import bettors
from joust.queries.stage import stage_of


class BetForm(MoveForm):
    side = forms.TypedChoiceField(label="Who will win?", coerce=int, widget=forms.RadioSelect)
    stake = forms.IntegerField(label="Stake", initial=10)

    def __init__(self, viewer: Viewer, joust: Joust, *args: Any) -> None:
        super().__init__(*args)
        self.fields["side"].choices = [  # type: ignore[attr-defined]
            (side.number, f"{side.knight}: {side.per_cent}%, and a win returns ×{side.multiple}")
            for side in stage_of(joust).sides
        ]
        if viewer.is_gm:
            self.fields["bettor"] = forms.ModelChoiceField(
                bettors(viewer.campaign), label="For", empty_label="Choose a player"
            )


class GrantForm(MoveForm):
    amount = forms.IntegerField(label="Coins", initial=50)
    note = Line("What for", "Optional.")

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        self.fields["user"] = forms.ModelChoiceField(
            bettors(viewer.campaign), label="To", empty_label="Choose a member"
        )
        self.order_fields(["user"])

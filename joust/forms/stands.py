from typing import Any

from django import forms

from campaigns.forms.base import Line, MoveForm, Number
from campaigns.limits import NICKNAME_CHARACTERS
from joust.services.stands import LONGEST_WAIT, SHORTEST_WAIT


class StandsRulesForm(MoveForm):
    wait = Number(
        "Seconds for bets",
        (SHORTEST_WAIT, LONGEST_WAIT),
        help_text="Before each deal, while the tournament runs by itself.",
        required=False,
    )
    gate_shut = forms.BooleanField(label="Shut the gate to newcomers", required=False)
    hides_nicknames = forms.BooleanField(label="Hide all nicknames", required=False)


class SeatForm(MoveForm):
    nickname = Line("Your nickname", "Everyone in the hall may see it.", limit=NICKNAME_CHARACTERS)


class GuestBetForm(MoveForm):
    joust = forms.IntegerField(label="The joust", min_value=0)
    side = forms.IntegerField(label="The knight")
    stake = forms.IntegerField(label="The stake")

    def answers(self) -> dict[str, Any]:
        return self.values("side", "stake", "key") | {"joust_id": self.cleaned_data["joust"]}

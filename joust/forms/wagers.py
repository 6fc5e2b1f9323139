from typing import Any

from django import forms

from campaigns.access import Viewer
from campaigns.forms.base import Line, MoveForm, Number
from campaigns.limits import NOTE_CHARACTERS
from campaigns.models import User
from campaigns.prose import isolated
from joust.forms.jousts import SwitchForm
from joust.models import Joust
from joust.queries.purses import bettors
from joust.queries.stage import Side, stage_of
from joust.services.wagers import MOST_COINS


def _priced(side: Side) -> str:
    return f"{isolated(side.knight.name)}: {side.per_cent}%, and a win returns ×{side.multiple}"


class BetForm(MoveForm):
    side = forms.TypedChoiceField(
        label="Who will win?",
        coerce=int,
        choices=[(0, "The first knight"), (1, "The second knight")],
        widget=forms.RadioSelect,
    )
    stake = Number("Stake", (1, MOST_COINS), initial=10)
    bettor = forms.ModelChoiceField(
        User.objects.none(), label="For", required=False, empty_label="Choose a player"
    )

    def __init__(self, viewer: Viewer, joust: Joust, *args: Any) -> None:
        super().__init__(*args)
        sides = [(side.number, _priced(side)) for side in stage_of(joust).sides]
        self.narrow("side", sides)
        if viewer.is_gm:
            self.narrow("bettor", bettors(viewer.campaign))
            self.fields["bettor"].required = True
        elif viewer.user:
            del self.fields["bettor"]
            # Only the widget loses a side, so that sending it is refused with the rule's reason.
            shown = [side for side in sides if joust.may_back(viewer.user.pk, side[0])]
            self.fields["side"].widget.choices = shown


class GrantForm(MoveForm):
    user = forms.ModelChoiceField(User.objects.none(), label="To", empty_label="Choose a member")
    amount = Number("Coins", (1, MOST_COINS), initial=50)
    note = Line("What for", "Optional.", limit=NOTE_CHARACTERS)

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        self.narrow("user", bettors(viewer.campaign))


class WagersForm(SwitchForm):
    def answers(self) -> dict[str, Any]:
        return {"is_open": self.cleaned_data["on"]}

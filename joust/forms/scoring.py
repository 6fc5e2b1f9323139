from typing import Any

from django import forms

from campaigns.forms.base import MoveForm, Number
from joust.rules.passes import MOST_POINTS, OURS, UNHORSING_FIRST, Scoring

READY = {"ours": OURS, "unhorsing": UNHORSING_FIRST}


class ScoringForm(MoveForm):
    lance = Number("A lance", (1, MOST_POINTS), required=False)
    unhorse = Number("An unhorsing", (0, MOST_POINTS), required=False)
    helmet = Number("A helmet", (0, MOST_POINTS), required=False)
    unhorsing_ends = forms.BooleanField(
        label="An unhorsing ends the joust",
        help_text="The knight still mounted wins. Where a rider chooses, there are then no bets.",
        required=False,
    )
    ready = forms.ChoiceField(
        label="A ready scoring, in place of the rest",
        choices=[(name, str(scoring)) for name, scoring in READY.items()],
        required=False,
        widget=forms.HiddenInput,
    )

    def answers(self) -> dict[str, Any]:
        typed = Scoring(**self.values(*Scoring._fields))
        return {"scoring": READY.get(self.cleaned_data["ready"], typed)}

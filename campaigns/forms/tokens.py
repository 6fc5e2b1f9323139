from typing import Any

from django import forms

from campaigns import queries
from campaigns.forms.base import Line, MoveForm
from campaigns.models import Campaign, Token, User


class TokenForm(MoveForm):
    name = Line("Name", "What it is for, such as “Stream overlay”.")
    scope = forms.ChoiceField(
        label="It can", choices=Token.Scope.choices, initial="read", widget=forms.RadioSelect
    )
    campaign = forms.ModelChoiceField(
        Campaign.objects.none(),
        label="In",
        to_field_name="slug",
        required=False,
        empty_label="All my campaigns",
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.narrow("campaign", queries.campaigns_of(user))

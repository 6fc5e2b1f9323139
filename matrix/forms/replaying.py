from typing import Any

from django import forms
from django.db.models import QuerySet

from campaigns.access import PLAYING_ROLES
from campaigns.forms.base import MoveForm
from campaigns.models import Campaign, User
from campaigns.queries import live_campaign_ids
from matrix.rules.scenario_file import MOST_BYTES


def campaigns_played_by(user: User) -> QuerySet[Campaign]:
    playing = live_campaign_ids(user, *PLAYING_ROLES)
    return Campaign.objects.filter(pk__in=playing).order_by("sort_key")


class AgainForm(MoveForm):
    campaign = forms.ModelChoiceField(
        Campaign.objects.none(), label="In", to_field_name="slug", required=False, empty_label=None
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.narrow("campaign", campaigns_played_by(user))


class ScenarioFileForm(MoveForm):
    file = forms.FileField(
        label="The scenario's file",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json"}),
    )

    def answers(self) -> dict[str, Any]:
        return self.values("key") | {"data": self.cleaned_data["file"].read(MOST_BYTES + 1)}

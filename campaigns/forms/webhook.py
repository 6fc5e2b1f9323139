from typing import Any

from django import forms

from campaigns.forms.campaigns import WebhookForm
from campaigns.models import Announcement, Campaign


class AnnouncingForm(WebhookForm):
    give_up = forms.BooleanField(
        label="Give up on the messages that Discord refused",
        help_text="Tick this once you have dealt with them by hand. If not, they are tried again.",
        required=False,
    )

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        if not Announcement.refused_for([campaign.pk]).exists():
            del self.fields["give_up"]

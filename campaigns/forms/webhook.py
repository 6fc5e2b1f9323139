from django import forms

from campaigns.forms.campaigns import WebhookForm


class RefusedWebhookForm(WebhookForm):
    """For a campaign with messages that Discord has refused."""

    give_up = forms.BooleanField(
        label="Give up on the messages that Discord refused",
        help_text="Tick this once you have dealt with them by hand. If not, they are tried again.",
        required=False,
    )

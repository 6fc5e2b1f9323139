from campaigns.forms.webhook import AnnouncingForm
from campaigns.models import Webhook
from campaigns.moves import CAMPAIGN, Edit
from campaigns.services.announcing import choose_webhook

webhook = Edit(
    CAMPAIGN / "discord",
    for_tokens=False,
    form=AnnouncingForm,
    edits=lambda campaign: (
        Webhook.objects.filter(campaign=campaign).values("url").first() or {"url": ""}
    ),
    service=choose_webhook,
    heading="Announce on Discord",
    lead="Actions, prompts, verdicts and joust results go to one channel, where everyone in it "
    "can read them. They never ping anyone, and a veto takes its message down, even after you "
    "have changed or removed the address.",
    notice=lambda at, made: (
        "The next action, prompt, verdict or joust result will be announced there."
        if made
        else "The campaign makes no announcements."
    ),
    leads_to="campaign",
)

from django.db import transaction
from django.http import HttpResponse

from campaigns import access, queries
from campaigns.forms.campaigns import WebhookForm
from campaigns.forms.webhook import RefusedWebhookForm
from campaigns.models import Announcement
from campaigns.services.announcing import give_up_refused, remove_webhook, set_webhook
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in


@signed_in
def webhook(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    viewer.require_gm()
    campaign, current = viewer.campaign, queries.webhook(viewer)
    kind = RefusedWebhookForm if Announcement.refused_for([campaign.pk]).exists() else WebhookForm
    form = kind(posted(request), initial={"url": current.url if current else ""})
    back = campaign.get_absolute_url()

    @transaction.atomic
    def perform() -> Done:
        if form.cleaned_data.get("give_up"):
            give_up_refused(campaign, actor=request.user)
        if url := form.cleaned_data["url"]:
            set_webhook(campaign, actor=request.user, url=url)
            return Done(back, "The next action, verdict or joust result will be announced there.")
        remove_webhook(campaign, actor=request.user)
        return Done(back, "The campaign makes no announcements.")

    context = {
        "viewer": viewer,
        "heading": "Announce on Discord",
        "lead": "Actions, verdicts and joust results go to one channel, where everyone in that "
        "channel can read them. They never ping anyone, and a veto takes its message down, "
        "even after you have changed or removed the address.",
        "button": "Save",
        "back": back,
    }
    return make_move(request, form, perform, context)

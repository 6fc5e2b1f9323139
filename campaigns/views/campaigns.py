from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from campaigns import access, queries
from campaigns.forms.campaigns import CampaignForm
from campaigns.moves import ACCOUNT, CAMPAIGN, Edit, Move
from campaigns.prose import plain_document
from campaigns.registry import game_apps
from campaigns.services.campaigns import create_campaign, update_campaign


@require_safe
def campaign(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    context = {
        "viewer": viewer,
        "tab": "home",
        "summary": Truncator(plain_document(viewer.campaign.description[:1000])).chars(200),
        "picture": viewer.campaign.picture and viewer.campaign.picture.address("medium"),
        "members": queries.members(viewer)[:12],
        "characters": queries.player_characters(viewer)[:12],
        "webhook": queries.webhook(viewer),
        "parts": [app.campaign_part(viewer) for app in game_apps],
    }
    return render(request, "campaigns/campaign.html", context)


new_campaign = Move(
    ACCOUNT / "campaigns/new",
    form=CampaignForm,
    needs=["name"],
    service=create_campaign,
    heading="Start a campaign",
    lead="A campaign is one group of people and all that they play. You will be its GM.",
    button="Create the campaign",
)

edit_campaign = Edit(
    CAMPAIGN / "settings",
    form=CampaignForm,
    needs=["name"],
    service=update_campaign,
    heading="Campaign settings",
    notice="The campaign is saved.",
)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import access, queries
from campaigns.forms.base import attributes
from campaigns.forms.campaigns import CampaignForm
from campaigns.registry import game_apps
from campaigns.services.campaigns import create_campaign, update_campaign
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in

_FIELDS = ("name", "description", "visibility")


@require_safe
def campaign(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    context = {
        "viewer": viewer,
        "tab": "home",
        "members": queries.members(viewer),
        "characters": queries.characters(viewer),
        "webhook": queries.webhook(viewer),
        "parts": [app.campaign_part(viewer) for app in game_apps],
    }
    return render(request, "campaigns/campaign.html", context)


@signed_in
def new_campaign(request: SignedInRequest) -> HttpResponse:
    form = CampaignForm(posted(request))

    def perform() -> Done:
        made = create_campaign(actor=request.user, **form.values(*_FIELDS, "key"))
        return Done(made.get_absolute_url())

    context = {
        "heading": "Start a campaign",
        "lead": "A campaign is one group of people and all that they play. You will be its GM.",
        "button": "Create the campaign",
        "back": reverse("home"),
    }
    return make_move(request, form, perform, context)


@signed_in
def edit_campaign(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    viewer.require_gm()
    form = CampaignForm(posted(request))
    form.edits(viewer.campaign, attributes(*_FIELDS))
    home = viewer.campaign.get_absolute_url()

    def perform() -> Done:
        update_campaign(viewer.campaign, actor=request.user, **form.values(*_FIELDS))
        return Done(home, "The campaign is saved.")

    context = {"viewer": viewer, "heading": "Campaign settings", "button": "Save", "back": home}
    return make_move(request, form, perform, context)

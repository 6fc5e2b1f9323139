"""Taking a campaign out, putting it away, and ending it."""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.archive import Archive
from campaigns.forms.base import MoveForm
from campaigns.forms.campaigns import DeletionForm
from campaigns.registry import game_apps
from campaigns.services import campaigns
from campaigns.snapshot import snapshot
from campaigns.views.downloads import download
from campaigns.views.moves import Done, SignedInRequest, make_move, page_move, posted, signed_in


@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponse:
    with snapshot():
        archive = Archive(access.campaign_for(request.user, slug))
        for app in game_apps:
            app.add_to_archive(archive)
        document = archive.document()
    text = json.dumps(document, cls=DjangoJSONEncoder, ensure_ascii=False)
    return download(text, archive.campaign.name, "json")


@signed_in
def archive(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    viewer.require_gm_role()
    return page_move(
        request,
        viewer,
        MoveForm(posted(request)),
        lambda: campaigns.archive_campaign(viewer.campaign, actor=request.user),
        viewer.campaign.get_absolute_url(),
        heading=f"Archive {viewer.campaign}?",
        lead="It becomes read-only, its clocks stop, and it sends no mail. Everything can still be "
        "read, searched and downloaded, and a GM can restore it at any time.",
        button="Archive it",
    )


@signed_in
def restore(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    viewer.require_gm_role()
    return page_move(
        request,
        viewer,
        MoveForm(posted(request)),
        lambda: campaigns.restore_campaign(viewer.campaign, actor=request.user),
        viewer.campaign.get_absolute_url(),
        "The campaign is restored.",
        heading=f"Restore {viewer.campaign}?",
        lead="Play goes on from where it stopped.",
        button="Restore it",
    )


@signed_in
def delete(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    viewer.require_gm_role()
    campaign, form = viewer.campaign, DeletionForm(posted(request))

    def perform() -> Done:
        typed_name = form.cleaned_data["name"]
        campaigns.delete_campaign(campaign, actor=request.user, typed_name=typed_name)
        return Done(reverse("home"), f"{campaign} is deleted.")

    context = {
        "viewer": viewer,
        "heading": f"Delete {campaign}?",
        "button": "Delete it for good",
        "back": campaign.get_absolute_url(),
    }
    return make_move(request, form, perform, context, "campaigns/delete_campaign.html")

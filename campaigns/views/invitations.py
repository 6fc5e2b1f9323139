from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns import access
from campaigns.forms.base import MoveForm
from campaigns.forms.campaigns import InvitationForm
from campaigns.models import Invitation, Role
from campaigns.services import members
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in


@signed_in
def new_invitation(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    viewer.require_gm()
    form = InvitationForm(posted(request))
    back = reverse("company", args=[slug])

    def perform() -> Done:
        members.create_invitation(
            viewer.campaign,
            actor=request.user,
            expires_at=form.expires_at(),
            **form.values("role", "key"),
        )
        return Done(back, "The link is ready. Copy it, and send it to whoever you want.")

    context = {
        "viewer": viewer,
        "heading": "Invite people",
        "lead": "Anyone who has the link can join with this role, until it expires or is revoked.",
        "button": "Make the link",
        "back": back,
    }
    return make_move(request, form, perform, context)


@signed_in
def revoke(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, invitation = access.invitation_for(request.user, pk)
    back = reverse("company", args=[viewer.campaign.slug])

    def perform() -> Done:
        members.revoke_invitation(invitation, actor=request.user)
        return Done(back, "The link is revoked.")

    context = {
        "viewer": viewer,
        "heading": "Revoke this link?",
        "lead": "Nobody else can join with it. Those who already have stay members.",
        "button": "Revoke",
        "back": back,
    }
    return make_move(request, MoveForm(posted(request)), perform, context)


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, since chat apps fetch every link that is pasted into them."""
    found = access.invitation_by_token(token)
    members.check_invitation(found)
    if request.method == "POST":
        return _accept(request, found)
    context = {
        "invitation": found,
        "role": Role(found.role),
        "current_role": access.role_in(found.campaign, request.user),
        "bar": members.bar_to_accepting(found, request.user),
    }
    return render(request, "campaigns/invitation.html", context)


@signed_in
def _accept(request: SignedInRequest, invitation: Invitation) -> HttpResponse:
    campaign = invitation.campaign

    def perform() -> Done:
        role = Role(members.accept_invitation(invitation, actor=request.user).role)
        return Done(campaign.get_absolute_url(), f"You are a {role.word} in {campaign}.")

    context = {"heading": f"Join {campaign}", "button": "Accept", "back": reverse("home")}
    return make_move(request, MoveForm(request.POST), perform, context)

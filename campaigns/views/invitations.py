from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access
from campaigns.forms.campaigns import InvitationForm
from campaigns.models import Invitation, Role
from campaigns.moves import CAMPAIGN, Finder, Move
from campaigns.moves.pages import move_page
from campaigns.services import members
from campaigns.views.finders import INVITATION

new_invitation = Move(
    CAMPAIGN / "invitations/new",
    for_tokens=False,
    form=InvitationForm,
    service=members.create_invitation,
    heading="Invite people",
    lead="Anyone who has the link can join with this role, until it expires or is revoked.",
    button="Make the link",
    notice="The link is ready. Copy it, and send it to whoever you want.",
    back="company",
    leads_to="company",
)

revoke = Move(
    INVITATION / "revoke",
    "revoke_invitation",
    offered=lambda at: at.row.is_usable,
    service=members.revoke_invitation,
    heading="Revoke this link?",
    lead="Nobody else can join with it. Those who already have stay members.",
    button="Revoke",
    notice="The link is revoked.",
    back="company",
)


def _show_or_accept(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, since chat apps fetch every link that is pasted into them."""
    found = access.invitation_by_token(token)
    members.check_invitation(found)
    if request.method == "POST":
        return move_page(request, invitation, token)
    context = {
        "invitation": found,
        "role": Role(found.role),
        "current_role": access.role_in(found.campaign, request.user),
        "bar": members.bar_to_accepting(found, request.user),
    }
    return render(request, "campaigns/invitation.html", context)


invitation: Move[Invitation] = Move(
    "invite/<slug:token>/",
    on=Finder(lambda user, token: (None, access.invitation_by_token(token)), key="token"),
    for_tokens=False,
    service=members.accept_invitation,
    heading="Join {row.campaign}",
    button="Accept",
    notice=lambda at, member: f"You are a {Role(member.role).word} in {member.campaign}.",
    back=lambda at: "/",
    leads_to=lambda at, member: member.campaign.get_absolute_url(),
    view=_show_or_accept,
)

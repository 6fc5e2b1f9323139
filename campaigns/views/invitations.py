from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.forms.campaigns import InvitationForm, MailedInvitationForm, NewcomerForm
from campaigns.models import Invitation, Role
from campaigns.moves import CAMPAIGN, Finder, Move
from campaigns.moves.pages import move_page
from campaigns.refusal import Refusal
from campaigns.services import inviting, members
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

invite_by_mail = Move(
    CAMPAIGN / "invitations/send",
    for_tokens=False,
    form=MailedInvitationForm,
    service=inviting.invite_by_mail,
    heading="Invite by email",
    lead="Each gets a link of their own, which makes an account with no password. Every post is "
    "then mailed to them.",
    button="Send the invitations",
    notice="The invitations are on their way.",
    back="company",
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
    is_newcomer = found.by_mail and not request.user.is_authenticated
    if request.method == "POST" and not is_newcomer:
        return move_page(request, invitation, token)
    form, status = NewcomerForm(request.POST if request.method == "POST" else None), 200
    try:
        if form.is_valid():
            return _welcome(request, found, form.cleaned_data["display_name"])
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        status = refusal.status
    context = {
        "invitation": found,
        "role": Role(found.role),
        "current_role": access.role_in(found.campaign, request.user),
        "bar": members.bar_to_accepting(found, request.user),
        "form": form if is_newcomer else None,
        "bar_to_new_account": is_newcomer and inviting.bar_to_new_account(found),
    }
    return render(request, "campaigns/invitation.html", context, status=status)


def _welcome(request: HttpRequest, found: Invitation, name: str) -> HttpResponse:
    user = inviting.accept_as_newcomer(found, display_name=name)
    login(request, user, settings.AUTHENTICATION_BACKENDS[0])
    can_reply = bool(settings.REPLY_ADDRESS) and found.role != Role.SPECTATOR
    replies = " You can play just by replying." * can_reply
    messages.success(request, f"Welcome. Every post will be mailed to {user.email}.{replies}")
    return redirect(found.campaign)


invitation: Move[Invitation] = Move(
    "invite/<slug:token>/",
    on=Finder(lambda user, token: (None, access.invitation_by_token(token)), key="token"),
    for_tokens=False,
    service=members.accept_invitation,
    heading="Join {row.campaign}",
    button="Accept",
    notice=lambda at, member: f"You are a {Role(member.role).word} in {member.campaign}.",
    back="/",
    leads_to=lambda at, member: member.campaign.get_absolute_url(),
    view=_show_or_accept,
)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from campaigns import access, queries
from campaigns.access import for_gm
from campaigns.forms.base import MoveForm, attributes
from campaigns.forms.campaigns import RoleForm
from campaigns.models import Role, Visibility
from campaigns.services import members
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in


@require_safe
def company(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    context = {
        "viewer": viewer,
        "tab": "company",
        "members": (everyone := queries.members(viewer)),
        "is_last_gm": viewer.has_gm_role and sum(one.role == Role.GM for one in everyone) == 1,
        "characters": queries.characters(viewer),
        "invitations": queries.usable_invitations(viewer),
    }
    return render(request, "campaigns/company.html", context)


@signed_in
def join(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    back = request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)):
        back = viewer.campaign.get_absolute_url()

    def perform() -> Done:
        members.join_campaign(viewer.campaign, actor=request.user)
        return Done(back, f"Welcome to {viewer.campaign}.")

    context = {
        "viewer": viewer,
        "heading": f"Join {viewer.campaign}",
        "lead": "As a player you can add to its stories and start your own. Leave when you like.",
        "button": "Join as a player",
        "back": back,
    }
    return make_move(request, MoveForm(posted(request)), perform, context)


@signed_in
def leave(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)

    def perform() -> Done:
        members.leave_campaign(viewer.campaign, actor=request.user)
        return Done(reverse("home"), f"You have left {viewer.campaign}.")

    context = {
        "viewer": viewer,
        "heading": f"Leave {viewer.campaign}?",
        "lead": "What you wrote stays. Your characters, and any game that you host, go to the GMs.",
        "button": "Leave the campaign",
        "back": reverse("company", args=[slug]),
    }
    return make_move(request, MoveForm(posted(request)), perform, context)


@signed_in
def change_role(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, member = for_gm(access.member_for(request.user, pk))
    form = RoleForm(posted(request))
    form.edits(member, attributes("role"))
    back = member.get_absolute_url()

    def perform() -> Done:
        members.change_role(member, actor=request.user, **form.values("role"))
        return Done(back, f"The role of {member} is saved.")

    context = {"viewer": viewer, "heading": f"The role of {member}", "button": "Save", "back": back}
    return make_move(request, form, perform, context)


@signed_in
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, member = for_gm(access.member_for(request.user, pk))
    back = member.get_absolute_url()

    def perform() -> Done:
        members.remove_member(member, actor=request.user)
        url = reverse("home") if viewer.is_user(member.user_id) else back
        return Done(url, f"{member} is no longer a member.")

    way_back = (
        "The campaign is open, so they can join again."
        if viewer.campaign.visibility == Visibility.OPEN
        else "Revoke any invitation link that they have, or they can use it again."
    )
    context = {
        "viewer": viewer,
        "heading": f"Remove {member}?",
        "lead": f"What they wrote stays. {way_back}",
        "button": "Remove",
        "back": back,
    }
    return make_move(request, MoveForm(posted(request)), perform, context)

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from campaigns import access, queries
from campaigns.forms.campaigns import RemovalForm, RoleForm
from campaigns.models import Campaign, Membership, Role, Visibility
from campaigns.moves import CAMPAIGN, Edit, Found, Move, anyone, gm
from campaigns.refusal import forbidden
from campaigns.search.names import member_names
from campaigns.services import members
from campaigns.views.finders import BAN, MEMBER
from campaigns.views.paging import page_by_name, page_of


@require_safe
def company(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    people = page_by_name(request, queries.members(viewer), 30, "members", "members", member_names)
    characters = page_by_name(request, queries.player_characters(viewer), 36, anchor="characters")
    context = {
        "viewer": viewer,
        "tab": "company",
        "members": people,
        "characters": characters,
        "is_long": people.has_other_pages() or characters.has_other_pages(),
        "invitations": page_of(request, queries.usable_invitations(viewer), 10, "invitations"),
        "bans": page_of(request, queries.bans(viewer), 10, "barred", "barred"),
    }
    return render(request, "campaigns/company.html", context)


def _came_from(at: Found[Campaign], *made: object) -> str:
    back = at.query.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return back if is_ours else at.row.get_absolute_url()


def _can_be_spared(at: Found[Membership]) -> bool:
    """Whoever is asking is a GM, so only they themselves can be the last."""
    return at.row.user_id != at.user.pk or not queries.is_last_gm(at.viewer)


def _refuse_a_token(at: Found[Any], *, if_so: bool) -> None:
    if at.token and if_so:
        raise forbidden("No token can change a role. Sign in to the site.", "not-for-tokens")


def _remover(at: Found[Membership]) -> None:
    gm(at)
    _refuse_a_token(at, if_so=at.row.role == Role.GM)


join = Move(
    CAMPAIGN / "join",
    require=lambda at: _refuse_a_token(at, if_so=at.viewer.role == Role.SPECTATOR),
    offered=lambda at: at.viewer.can_join,
    service=members.join_campaign,
    heading="Join {row}",
    lead=lambda at: (
        "As a player you can add to its stories and start your own. Leave when you like."
        if at.row.newcomers == Role.PLAYER
        else "As a spectator you can bet on its jousts. A GM can make you a player."
    ),
    button="Join as a {row.newcomers}",
    notice="Welcome to {row}.",
    back=_came_from,
    leads_to=_came_from,
)

leave = Move(
    CAMPAIGN / "leave",
    require=anyone,
    offered=lambda at: at.viewer.role and not queries.is_last_gm(at.viewer),
    even_if_archived=True,
    service=members.leave_campaign,
    heading="Leave {row}?",
    lead="What you wrote stays. Your characters, and any game that you host, go to the GMs.",
    button="Leave the campaign",
    notice="You have left {row}.",
    back="company",
    leads_to="/",
)

change_role = Edit(
    MEMBER / "role",
    offered=_can_be_spared,
    for_tokens=False,
    form=RoleForm,
    service=members.change_role,
    heading="The role of {row}",
    notice="The role of {row} is saved.",
)

remove = Move(
    MEMBER / "remove",
    "remove_member",
    require=_remover,
    offered=_can_be_spared,
    form=RemovalForm,
    service=members.remove_member,
    heading="Remove {row}?",
    lead=lambda at: (
        "What they wrote stays. The campaign is open, so they can join again unless you bar them."
        if at.campaign.visibility == Visibility.OPEN
        else "What they wrote stays. Unless you bar them, any invitation link lets them return."
    ),
    button="Remove",
    notice="{row} is no longer a member.",
    leads_to=lambda at, made: "/" if at.row.user == at.user else at.row.get_absolute_url(),
)

lift_ban = Move(
    BAN / "lift",
    service=members.lift_ban,
    heading="Let {row} come back?",
    lead="They can then join as anyone else can.",
    button="Lift the bar",
    notice="{row} is no longer barred.",
)

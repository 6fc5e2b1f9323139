from collections.abc import Collection
from typing import Any

from allauth.core import context, ratelimit
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html

from campaigns import queries
from campaigns.forms.base import attributes
from campaigns.forms.profile import ArmsForm, OwnFarewellForm, ProfileForm
from campaigns.heraldry import Arms
from campaigns.models import Campaign, Membership, User
from campaigns.moves import ACCOUNT, Edit, Found, Move
from campaigns.moves.pages import SignedInRequest, signed_in
from campaigns.refusal import Refusal
from campaigns.services.accounts import delete_account, update_profile


def _as_shown(user: User) -> dict[str, Any]:
    own = attributes("display_name", "time_zone", "mail")(user)
    return own | Arms.from_code(user.arms)._asdict()


profile = Edit(
    ACCOUNT / "profile",
    for_tokens=False,
    form=ProfileForm,
    edits=_as_shown,
    service=update_profile,
    heading="Your profile",
    notice="Your profile is saved.",
    leads_to="profile",
    template="campaigns/profile.html",
    context=lambda at: {
        "arms": Arms.from_code(at.user.arms),
        "can_reply": queries.can_reply(at.user),
        "is_unconfirmed": queries.has_unconfirmed_address(at.user),
    },
)


@signed_in
def preview_arms(request: SignedInRequest) -> HttpResponse:
    form = ArmsForm(request.GET)
    if not form.is_valid():
        raise Refusal("Choose the arms from the lists.", code="unknown-arms")
    return render(request, "campaigns/parts/arms_preview.html", {"arms": form.arms()})


def _sign_off(
    user: User, *, actor: User, warned: Collection[str] | None, password: str = ""
) -> None:
    if not ratelimit.consume(context.request, action="reauthenticate", user=user):
        raise Refusal("That is too many tries. Wait a minute.", 429, "too-many-tries")
    if user.has_usable_password() and not user.check_password(password):
        raise Refusal("That is not your password.", code="wrong-password")
    delete_account(user, actor=actor, warned=warned)
    logout(context.request)


def _fate(campaign: Campaign, heir: Membership | None) -> str:
    if heir:
        return format_html("<strong>{}</strong>: {} becomes its GM.", campaign, heir)
    return format_html(
        '<strong>{}</strong> has no other member, so it is deleted. <a href="{}">Download it</a>.',
        campaign,
        reverse("export_campaign", args=[campaign.slug]),
    )


def _fates(at: Found[User]) -> dict[str, str]:
    bequests = queries.bequests(at.user)
    return dict(zip(queries.bequest_keys(bequests), (_fate(*one) for one in bequests), strict=True))


farewell = Move(
    ACCOUNT / "profile/delete",
    "delete_account",
    for_tokens=False,
    form=OwnFarewellForm,
    at_stake=_fates,
    service=_sign_off,
    heading="Delete your account?",
    lead="Your name, email address, arms, tokens, devices and calendar are erased. What you wrote "
    "stays in its stories, credited to “A former player”. Games that you host pass to a GM. This "
    "cannot be undone.",
    button="Delete my account",
    notice="Your account is deleted.",
    back="profile",
    leads_to="/",
)

from allauth.core import ratelimit
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns import queries
from campaigns.forms.base import attributes
from campaigns.forms.profile import ArmsForm, FarewellForm, ProfileForm
from campaigns.heraldry import Arms
from campaigns.refusal import Refusal
from campaigns.services.accounts import delete_account, update_profile
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in

_FIELDS = ("display_name", "time_zone", "mail")


@signed_in
def profile(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = ProfileForm(posted(request))
    form.edits(user, lambda row: attributes(*_FIELDS)(row) | Arms.from_code(row.arms)._asdict())

    def perform() -> Done:
        update_profile(actor=user, arms=form.arms(), **form.values(*_FIELDS))
        return Done(reverse("profile"), "Your profile is saved.")

    context = {
        "arms": Arms.from_code(user.arms),
        "is_unconfirmed": queries.has_unconfirmed_address(user),
        "heading": "Your profile",
        "button": "Save",
        "back": reverse("home"),
    }
    return make_move(request, form, perform, context, "campaigns/profile.html")


@signed_in
def preview_arms(request: SignedInRequest) -> HttpResponse:
    form = ArmsForm(request.GET)
    if not form.is_valid():
        raise Refusal("Choose the arms from the lists.")
    return render(request, "campaigns/parts/arms_preview.html", {"arms": form.arms()})


@signed_in
def farewell(request: SignedInRequest) -> HttpResponse:
    user, form = request.user, FarewellForm(posted(request))

    def perform() -> Done:
        if not ratelimit.consume(request, action="reauthenticate", user=user):
            raise Refusal("That is too many tries. Wait a minute.", status=429)
        if not user.check_password(form.cleaned_data["password"]):
            raise Refusal("That is not your password.")
        delete_account(user, actor=user, **form.values("warned"))
        logout(request)
        return Done(reverse("home"), "Your account is deleted.")

    context = {
        "heading": "Delete your account?",
        "subject": "campaigns/parts/bequests.html",
        "bequests": (bequests := queries.bequests(user)),
        "warned": queries.bequest_keys(bequests),
        "button": "Delete my account",
        "back": reverse("profile"),
    }
    return make_move(request, form, perform, context, "campaigns/farewell.html")

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.forms.profile import ArmsForm, ProfileForm
from campaigns.heraldry import Arms
from campaigns.refusal import Refusal
from campaigns.services.accounts import update_profile
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in


@signed_in
def profile(request: SignedInRequest) -> HttpResponse:
    user = request.user
    arms = Arms.from_code(user.arms)
    initial = {"display_name": user.display_name, "time_zone": user.time_zone, **arms._asdict()}
    form = ProfileForm(posted(request), initial=initial)

    def perform() -> Done:
        update_profile(actor=user, arms=form.arms(), **form.values("display_name", "time_zone"))
        return Done(reverse("profile"), "Your profile is saved.")

    context = {"arms": arms, "heading": "Your profile", "button": "Save", "back": reverse("home")}
    return make_move(request, form, perform, context, "campaigns/profile.html")


@signed_in
def preview_arms(request: SignedInRequest) -> HttpResponse:
    form = ArmsForm(request.GET)
    if not form.is_valid():
        raise Refusal("Choose the arms from the lists.")
    return render(request, "campaigns/parts/arms_preview.html", {"arms": form.arms()})

"""Turning web push on and off, for each browser."""

from datetime import timedelta
from typing import Any

from allauth.core import context
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.forms.devices import DeviceForm
from campaigns.models import PushKey, User
from campaigns.moves import ACCOUNT, Finder, Found, Move, attempt
from campaigns.moves.pages import SignedInRequest, move_page, show_outcome, signed_in
from campaigns.services import devices

COOKIE = "device"
# Browsers keep none for longer.
COOKIE_LIFE = timedelta(days=400)


def _token_in(request: HttpRequest) -> str:
    token = request.COOKIES.get(COOKIE, "")
    return token if token.isprintable() else ""


def _listed(at: Found[User]) -> dict[str, Any]:
    own = list(access.devices_of(at.user).order_by("-pk"))
    this = next((one for one in own if one.token == _token_in(context.request)), None)
    return {"devices": own, "this": this, "public_key": PushKey.current().public}


@signed_in
def _mark_browser(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return move_page(request, add_device, None)
    outcome = attempt(add_device, request.user, None, request.POST)
    response = show_outcome(request, add_device, outcome)
    if not outcome.refusal:
        response.set_cookie(
            COOKIE,
            outcome.made.token,
            COOKIE_LIFE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


add_device: Move[User] = Move(
    ACCOUNT / "profile/devices",
    "devices",
    for_tokens=False,
    form=DeviceForm,
    service=lambda user, **answers: devices.add_device(
        former_token=_token_in(context.request), **answers
    ),
    heading="Notifications",
    notice="Notifications are on for this device. The first is on its way.",
    back="devices",
    template="campaigns/devices.html",
    context=_listed,
    view=_mark_browser,
)

remove_device = Move(
    Finder(access.own_device, under="profile/devices") / "remove",
    for_tokens=False,
    service=devices.remove_device,
    heading="Remove “{row}”?",
    lead="It gets no more notifications, until you turn them on there again.",
    button="Remove it",
    notice="“{row}” gets no more notifications.",
    back="devices",
)


@receiver(user_logged_out)
def _end_with_sign_in(request: HttpRequest, **details: Any) -> None:
    if token := _token_in(request):
        devices.leave_browser(token)


@receiver(user_logged_in)
def _end_for_anyone_else(request: HttpRequest, user: User, **details: Any) -> None:
    """Whoever had this browser may have let their sign-in expire."""
    if token := _token_in(request):
        devices.leave_browser(token, unless_of=user)

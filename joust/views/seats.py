"""A guest's pages. With no account to be the actor, these are not declared moves."""

import secrets
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.api.reading import as_json
from campaigns.forms.base import MoveForm
from campaigns.refusal import Refusal
from campaigns.snapshot import snapshot
from joust import access, seats
from joust.forms.stands import GuestBetForm, SeatForm
from joust.hall import PHONES, moment_of
from joust.models import Guest
from joust.queries import bars
from joust.services import guests
from joust.views.reads.stands import crowd_data

COOKIE_SECONDS = 365 * 24 * 60 * 60


def _secret(request: HttpRequest) -> str:
    return request.COOKIES.get(seats.COOKIE, "")


def _try(form: MoveForm, move: Callable[[], object]) -> Refusal | None:
    try:
        if form.is_valid():
            move()
            return None
    except Refusal as refusal:
        return refusal
    return Refusal(" ".join(form.sentences()), code="invalid")


@require_http_methods(["GET", "HEAD", "POST"])
def seat(request: HttpRequest, code: str) -> HttpResponse:
    """The cookie comes with the form, so that a second tap is known for the same guest's."""
    stands, secret = access.stands_by_code(code), _secret(request) or secrets.token_urlsafe(24)
    if request.method == "POST":
        form, digest = SeatForm(request.POST), Guest.digest_of(secret)
        refusal = _try(
            form, lambda: guests.take_seat(stands, digest=digest, **form.values("nickname"))
        )
        response = _page(request, code, refusal, form) if refusal else redirect(stands.path)
    else:
        response = _page(request, code)
    if secret != _secret(request):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            seats.COOKIE, secret, COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
        )
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def guest_bet(request: HttpRequest, code: str) -> HttpResponse:
    """The page's own script is answered with the guest's slot, and the reason for any refusal."""
    stands, form = access.stands_by_code(code), GuestBetForm(request.POST)
    if request.method != "POST":
        return redirect(stands.path)
    digest = Guest.digest_of(_secret(request))
    received_at = request.META.get("asgi.scope", {}).get("tiltyard.received_at")
    refusal = _try(
        form,
        lambda: guests.back_knight(
            stands, digest=digest, received_at=received_at, **form.answers()
        ),
    )
    if "HX-Request" not in request.headers:
        return _page(request, code, refusal) if refusal else redirect(stands.path)
    with snapshot():
        tournament = access.stands_by_code(code).tournament
        [own] = seats.seats_in(tournament, [_secret(request)])
        slot = own and seats.slot_of(own, tournament, moment_of(tournament))
    answer = {"you": slot, "refusal": refusal and str(refusal)}
    return JsonResponse(answer, status=refusal.status if refusal else HTTPStatus.OK)


@snapshot()
def _page(
    request: HttpRequest, code: str, refusal: Refusal | None = None, form: MoveForm | None = None
) -> HttpResponse:
    stands = access.stands_by_code(code)
    tournament, status = stands.tournament, refusal.status if refusal else HTTPStatus.OK
    [own] = seats.seats_in(tournament, [_secret(request)])
    context: dict[str, object] = {"tournament": tournament, "stands": stands, "refusal": refusal}
    if own is None:
        context |= {"form": form or SeatForm(), "bar": bars.to_taking_a_seat(stands)}
        return render(request, "joust/hall/gate.html", context, status=status)
    context |= PHONES.context(tournament) | {
        "you": mark_safe(seats.slot_of(own, tournament, moment_of(tournament))),
        "coins": own.coins,
        "watch_token": stands.code,
    }
    return render(request, "joust/hall/seat.html", context, status=status)


@require_safe
@snapshot()
def seat_json(request: HttpRequest, code: str) -> JsonResponse:
    tournament = access.stands_by_code(code).tournament
    [own] = seats.seats_in(tournament, [_secret(request)])
    you = {"nickname": own.nickname, "coins": own.coins} if own and not own.removed else None
    return as_json({"you": you, **crowd_data(tournament)})

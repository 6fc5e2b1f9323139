"""A move as a page, or as a sheet over one, with or without JavaScript."""

from collections.abc import Callable, Container, Mapping
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate, NamedTuple, ParamSpec, cast
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

from campaigns.forms.base import MoveForm, new_key
from campaigns.models import User
from campaigns.moves.attempting import Outcome, attempt, form_for, look_up
from campaigns.moves.declaring import Move
from campaigns.moves.finding import Found
from campaigns.refusal import Refusal, enforce, forbidden

Arguments = ParamSpec("Arguments")


class SignedInRequest(HttpRequest):
    user: User
    htmx: HtmxDetails


class Done(NamedTuple):
    url: str
    notice: str = ""
    # Live pages that show the move by themselves, so that a browser on one of them stays there.
    shown_on: Container[str] = ()


def signed_in(
    view: Callable[Concatenate[SignedInRequest, Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponse]:
    """Unlike `login_required`, it refuses a POST on the spot: a redirect would lose the text."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def checked(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        request = cast(SignedInRequest, request)
        if request.user.is_authenticated:
            return view(request, *args, **kwargs)
        if request.method == "POST":
            raise forbidden("You are signed out. Sign in, then send it again.", "signed-out")
        if request.htmx:
            back = request.htmx.current_url_abs_path or "/"
            return HttpResponseClientRedirect(redirect_to_login(back).url)
        return redirect_to_login(request.get_full_path())

    return checked


def answer(request: HttpRequest, move: Move[Any], *args: Any, **kwargs: Any) -> HttpResponse:
    if request.method not in move.methods:
        return HttpResponseNotAllowed(move.methods)
    if move.view:
        return move.view(request, *args, **kwargs)
    return move_page(request, move, next(iter([*args, *kwargs.values()]), None))


@signed_in
def move_page(request: SignedInRequest, move: Move[Any], key: object) -> HttpResponse:
    if request.method == "POST":
        outcome = attempt(
            move, request.user, key, request.POST, files=request.FILES, query=request.GET
        )
        return show_outcome(request, move, outcome)
    at = look_up(move, request.user, key, query=request.GET)
    enforce(move.bar(at))
    return show_form(request, form_for(move, at), None, page_of_move(move, at))


def show_outcome(request: SignedInRequest, move: Move[Any], outcome: Outcome) -> HttpResponse:
    at, form, made, refusal = outcome
    if refusal:
        return show_form(request, form, refusal, page_of_move(move, at))
    shown_on = move.shown_on(at, made) if move.shown_on else move.on.page(at).get("shown_on", ())
    url = move.way_on(at, made)
    # A move that leads away, as a deletion does, leaves even a live page.
    stays = not move.leads_to or urlsplit(url).path in shown_on
    return show_done(request, Done(url, move.words("notice", at, made), shown_on if stays else ()))


def page_of_move(move: Move[Any], at: Found[Any]) -> dict[str, Any]:
    return {
        **move.on.page(at),
        **{which: move.words(which, at) for which in ("heading", "lead", "button")},
        **({"template": move.template} if move.template else {}),
        "viewer": at.standing,
        "back": move.way_back(at),
        "at_stake": stakes_of(move, at),
        **move.context(at),
    }


def stakes_of(move: Move[Any], at: Found[Any]) -> dict[str, str] | None:
    return {str(key): line for key, line in move.at_stake(at).items()} if move.at_stake else None


def show_form(
    request: SignedInRequest, form: MoveForm, refusal: Refusal | None, context: Mapping[str, Any]
) -> HttpResponse:
    """The default `template` takes `heading`, `lead`, `button` and `back`.

    A `version` is what the form shows, and a `subject` template is shown afresh with each refusal.
    """
    status, code = (refusal.status, refusal.code) if refusal else (HTTPStatus.OK, "")
    if form.is_bound:
        form.resend_with(seen=context.get("version", ""))
        if code == "key-spent":
            form.resend_with(key=new_key())
    else:
        form.initial["seen"] = context.get("version")
    page = {
        **context,
        "form": form,
        "sentences": form.sentences(),
        "layout": "campaigns/sheet.html" if request.htmx else "campaigns/narrow.html",
    }
    if request.htmx and form.is_bound:
        # Only the reasons go back, so that the text and the caret stay as they are.
        response = render(request, "campaigns/parts/refusal.html", page, status=status)
        return trigger_client_event(response, "move:refused", {"code": code})
    response = render(request, page.get("template", "campaigns/move.html"), page, status=status)
    patch_vary_headers(response, ["HX-Request"])
    return response


def show_done(request: SignedInRequest, done: Done) -> HttpResponse:
    here = urlsplit(request.htmx.current_url_abs_path or "").path
    if request.htmx and here in done.shown_on:
        response = HttpResponse(status=HTTPStatus.NO_CONTENT)
        detail = {"live": True, "url": done.url, "notice": done.notice}
        return trigger_client_event(response, "move:made", detail)
    if done.notice:
        messages.success(request, done.notice)
    if request.htmx:
        return trigger_client_event(HttpResponseClientRedirect(done.url), "move:made", {})
    return redirect(done.url)

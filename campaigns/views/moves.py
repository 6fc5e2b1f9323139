"""The one way that a form becomes a move, with or without JavaScript."""

import time
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate, NamedTuple, ParamSpec, cast
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

from campaigns import limits
from campaigns.access import Viewer
from campaigns.forms.base import MoveForm, new_key
from campaigns.forms.edits import STALE
from campaigns.models import User
from campaigns.refusal import Refusal, forbidden
from campaigns.services.locking import account_locked, locked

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
            raise forbidden("You are signed out. Sign in, then send it again.")
        if request.htmx:
            back = request.htmx.current_url_abs_path or "/"
            return HttpResponseClientRedirect(redirect_to_login(back).url)
        return redirect_to_login(request.get_full_path())

    return checked


def posted(request: HttpRequest) -> QueryDict | None:
    """Form data, even when there is none: many moves have no fields."""
    return request.POST if request.method == "POST" else None


def make_move(
    request: SignedInRequest,
    form: MoveForm,
    perform: Callable[[], Done],
    context: Mapping[str, Any],
    template: str = "campaigns/move.html",
) -> HttpResponse:
    """Shows the form, or calls `perform` with it filled in and answers for how that went.

    The default template takes `heading`, `lead`, `button` and `back`. A `version` in the
    context is what the form shows, and a `subject` template is shown afresh with each refusal.
    """
    status: int = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    code = ""
    try:
        with _editing(request.user, form, context.get("viewer")):
            done = _attempt(request.user, form, perform)
        if done:
            return _succeeded(request, done)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        status, code = refusal.status, refusal.code
    if form.is_stale:
        status, code = HTTPStatus.CONFLICT, STALE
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
    response = render(request, template, page, status=status)
    patch_vary_headers(response, ["HX-Request"])
    return response


def page_move(
    request: SignedInRequest,
    viewer: Viewer,
    form: MoveForm,
    perform: Callable[[], object],
    back: str,
    notice: str = "",
    shown_on: Container[str] = (),
    template: str = "campaigns/move.html",
    **context: Any,
) -> HttpResponse:
    """A move that leads back to the page that it was made from."""

    def lead_back() -> Done:
        perform()
        return Done(back, notice, shown_on)

    return make_move(
        request, form, lead_back, {"viewer": viewer, "back": back, **context}, template
    )


@contextmanager
def _editing(user: User, form: MoveForm, viewer: Viewer | None) -> Iterator[None]:
    """An edit is compared with its row under the same lock as it is saved."""
    if not (form.reread and form.data.get("base")):
        yield
        return
    with locked(viewer.campaign.pk, user) if viewer else account_locked(user):
        form.reread()
        yield


def _attempt(user: User, form: MoveForm, perform: Callable[[], Done]) -> Done | None:
    if not form.is_valid():
        return None
    _count_move(user)
    return perform()


def _succeeded(request: SignedInRequest, done: Done) -> HttpResponse:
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


def _count_move(user: User) -> None:
    key = f"moves:{user.pk}:{int(time.time() // 60)}"
    count = 1
    # The count can vanish between the two calls, if Redis stops just then.
    with suppress(ValueError):
        count = 1 if cache.add(key, 1, timeout=120) else cache.incr(key)
    if count > limits.MOVES_A_MINUTE:
        raise Refusal(
            f"An account can make {limits.MOVES_A_MINUTE} moves a minute. Wait a moment.",
            HTTPStatus.TOO_MANY_REQUESTS,
        )

"""Error pages. Each hands back whatever text was sent, so that a failed move loses nothing."""

import sys
from contextlib import suppress
from http import HTTPStatus

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string

from campaigns.api.problems import is_for_api, problem
from campaigns.costly import Cost

# Named one by one, so that no password or token is ever written back into a page.
_WRITTEN_FIELDS = (
    *("title", "name", "text", "problem", "backstory", "cast", "locations", "description"),
    *("reason", "note", "notes", "because", "roster", "epilogue", "new_name", "new_description"),
    *("aliases", "secret", "recap", "ending", "alt"),
)
_HEADINGS: dict[int, str] = {
    HTTPStatus.FORBIDDEN: "The way is barred",
    HTTPStatus.NOT_FOUND: "Nothing lies this way",
    HTTPStatus.GONE: "This link no longer works",
}


def refused(request: HttpRequest, sentence: str, status: int, code: str = "") -> HttpResponse:
    if is_for_api(request):
        return problem(
            status, code or HTTPStatus(status).phrase.lower().replace(" ", "-"), sentence
        )
    context = {
        "heading": _HEADINGS.get(status, "That did not go through"),
        "sentences": [sentence],
        "written": _written(request),
        "offer_sign_in": status in (403, 404) and not request.user.is_authenticated,
        "back": request.get_full_path() if request.method == "GET" else _referrer(request),
    }
    is_htmx = "HX-Request" in request.headers
    template = "campaigns/parts/refusal.html" if is_htmx else "campaigns/error.html"
    return render(request, template, context, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    sentence = "There is no such page, or it belongs to a private campaign that you are not in."
    if request.method == "POST" and not is_for_api(request):
        sentence = "This has gone since you opened the page, or is not yours to see."
    return refused(request, sentence, HTTPStatus.NOT_FOUND)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, "Your account is not allowed to do that.", HTTPStatus.FORBIDDEN)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    sentence = (
        "The site could not tell that this came from you. You may have signed in or out in "
        "another tab, or blocked cookies. Reload the page and send it again."
    )
    return refused(request, sentence, HTTPStatus.FORBIDDEN)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """This can happen before anyone is known to be signed in, so it renders with no request."""
    sentence = (
        "The site could not read this request. If you run the site and this happens on every "
        "page, set TILTYARD_URL to the address that you are using."
    )
    if is_for_api(request):
        return refused(request, sentence, HTTPStatus.BAD_REQUEST)
    return _bare_page("That did not go through", sentence, HTTPStatus.BAD_REQUEST)


def server_error(request: HttpRequest) -> HttpResponse:
    """The database may be what failed, so this too renders with no request."""
    is_outage = isinstance(sys.exc_info()[1], InterfaceError | OperationalError)
    cause = (
        "The site cannot reach its database, or write to it"
        if is_outage
        else "The site has gone wrong"
    )
    sentence = f"{cause}, through no fault of yours. Try again in a moment."
    status = HTTPStatus.SERVICE_UNAVAILABLE if is_outage else HTTPStatus.INTERNAL_SERVER_ERROR
    if is_for_api(request):
        return refused(request, sentence, status)
    return _bare_page("The site has been unhorsed", sentence, status, written=_written(request))


def turned_away(cost: Cost, status: int, *, as_json: bool) -> HttpResponse:
    """For a costly request past its bound. It meets no middleware, and no thread."""
    is_own = status == HTTPStatus.TOO_MANY_REQUESTS
    who = "You have" if is_own else "The site has"
    sentence = f"{who} too many {cost.noun} under way. Try again in a few seconds."
    if as_json:
        response: HttpResponse = problem(status, "too-many-at-once" if is_own else "busy", sentence)
    else:
        response = _bare_page("One moment", sentence, status, offer_retry=True)
    response["Retry-After"] = cost.retry_seconds
    response["Cache-Control"] = "no-store"
    response["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    # So that a count or a list of names stays as it was.
    response["HX-Reswap"] = "none"
    return response


def _bare_page(heading: str, sentence: str, status: int, **more: object) -> HttpResponse:
    context = {"heading": heading, "sentences": [sentence], **more}
    return HttpResponse(render_to_string("campaigns/error.html", context), status=status)


def _written(request: HttpRequest) -> list[tuple[str, str]]:
    with suppress(BadRequest, MultiPartParserError, SuspiciousOperation):
        return [
            (name.replace("_", " ").capitalize(), text)
            for name in _WRITTEN_FIELDS
            for text in request.POST.getlist(name)
            if text.strip()
        ]
    return []


def _referrer(request: HttpRequest) -> str:
    _, own_host, path = request.headers.get("Referer", "").partition(f"//{request.get_host()}/")
    return "/" + path.lstrip("/\\") if own_host else "/"

from collections.abc import Callable
from functools import cache
from http import HTTPStatus

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

from campaigns.models import User
from campaigns.notices.waiting import mark_seen, needs_of
from campaigns.refusal import Refusal
from campaigns.views.errors import refused


class ReaderMiddleware:
    """Shows times in the reader's zone, and keeps their pages out of shared caches."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(getattr(request.user, "time_zone", "") or None):
            response = self.get_response(request)
        patch_cache_control(response, private=True, no_cache=True)
        return response


class WaitingMiddleware:
    """Gives a whole page `request.needs`, and notes those that the page itself has shown.

    A live page that fetches itself may be in a hidden tab, so it reports for itself.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        user = request.user
        if not isinstance(user, User) or "HX-Request" in request.headers:
            return self.get_response(request)
        needs = cache(lambda: needs_of(user))
        request.needs = needs  # type: ignore[attr-defined]
        response = self.get_response(request)
        if response.status_code == HTTPStatus.OK and needs.cache_info().currsize:
            mark_seen(user, needs(), request.path)
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Answers a refusal that was raised with no form at hand to show it."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return refused(request, str(exception), exception.status)
        if isinstance(exception, IntegrityError) and request.path == reverse("account_signup"):
            sentence = "That username was taken just now. If that was you, sign in."
            return refused(request, sentence, HTTPStatus.CONFLICT)
        return None

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cache
from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.cache import get_max_age, patch_cache_control
from django.utils.deprecation import MiddlewareMixin

from campaigns.models import User
from campaigns.notices.waiting import mark_seen, needs_of
from campaigns.refusal import Refusal
from campaigns.services.locking import account_deleted
from campaigns.views.errors import not_found, refused


class ReaderMiddleware:
    """Shows times in the reader's zone, and keeps their pages out of shared caches."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(getattr(request.user, "time_zone", "") or None):
            response = self.get_response(request)
        if not get_max_age(response):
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
            return refused(request, str(exception), exception.status, exception.code)
        if isinstance(exception, IntegrityError) and request.path == reverse("account_signup"):
            sentence = "That username was taken just now. If that was you, sign in."
            return refused(request, sentence, HTTPStatus.CONFLICT)
        return None


class DeletionMiddleware(MiddlewareMixin):
    """A request can pass its access check, and then have its rows deleted from under it.

    So one that fails is checked again, and answered as it would have been a moment later.
    """

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal | Http404 | InterfaceError | OperationalError):
            return None
        # If asking again fails too, the first failure is the one to report.
        with suppress(Exception):
            return self._answer_if_gone(request)
        return None

    def _answer_if_gone(self, request: HttpRequest) -> HttpResponse | None:
        user, route = request.user, resolve(request.path_info)
        if isinstance(user, User) and not User.objects.filter(pk=user.pk).exists():
            request.user = AnonymousUser()
            return refused(request, str(gone := account_deleted()), gone.status, gone.code)
        look = copy(request)
        look.method = "GET"
        try:
            route.func(look, *route.args, **route.kwargs)
        except Http404 as missing:
            return not_found(request, missing)
        return None

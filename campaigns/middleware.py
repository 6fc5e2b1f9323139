from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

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


class RefusalMiddleware(MiddlewareMixin):
    """Answers a refusal that was raised with no form at hand to show it."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return refused(request, str(exception), exception.status)
        return None

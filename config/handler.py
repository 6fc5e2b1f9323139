"""Django's WSGI handler, which remembers where each address leads."""

from functools import lru_cache

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponseBase
from django.urls import ResolverMatch, resolve


@lru_cache(maxsize=512)
def route_of(path: str) -> ResolverMatch:
    route = resolve(path)
    # Only the debugging page reads this long list.
    route.tried = None
    return route


class Handler(WSGIHandler):
    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = route_of(request.path_info)
        return request.resolver_match

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        """Middleware ties a request into cycles, and a crowd's would wait for a full collection."""
        response = super().get_response(request)
        response._resource_closers.append(vars(request).clear)  # type: ignore[attr-defined]
        return response

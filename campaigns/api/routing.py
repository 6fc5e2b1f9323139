from collections.abc import Sequence
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, path
from django.views.decorators.http import require_safe

from campaigns.api.document import document_of
from campaigns.api.endpoints import endpoints_for
from campaigns.api.reference import operations_in, shapes_in


def api_for(site: Sequence[URLPattern | URLResolver]) -> list[URLPattern]:
    """Every move among these addresses, each app's `reads`, and the documents of them all."""
    endpoints = endpoints_for(site)

    @cache
    def document() -> dict[str, Any]:
        return document_of(endpoints)

    @require_safe
    def openapi(request: HttpRequest) -> HttpResponse:
        return JsonResponse(document())

    @require_safe
    def reference(request: HttpRequest) -> HttpResponse:
        context = {"operations": operations_in(document()), "shapes": list(shapes_in(document()))}
        return render(request, "campaigns/api/reference.html", context)

    return [
        path("openapi.json", openapi, name="openapi"),
        path("docs", reference, name="api_reference"),
        *(path(endpoint.route, endpoint) for endpoint in endpoints),
    ]

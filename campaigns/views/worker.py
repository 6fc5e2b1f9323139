"""The service worker. It is served from the root, so that its scope is the whole site."""

import json
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

_STYLESHEETS = ("scale", "base", "layout", "forms", "components")


@require_safe
# Or a browser would ask for it again after every page. See `updateViaCache` in installed.js.
@cache_control(private=True, max_age=24 * 60 * 60)
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_script(), content_type="text/javascript; charset=utf-8")


@cache
def _script() -> str:
    """The offline page is part of it, made with no request, so the worker stores nothing."""
    styles = "".join(_source(f"css/{name}.css") for name in _STYLESHEETS)
    given = {
        "offlinePage": render_to_string("campaigns/offline.html", {"styles": styles}),
        "icon": static("icons/192.png"),
        "badge": static("icons/badge.png"),
    }
    return f"const GIVEN = {json.dumps(given)};\n{_source('js/worker.js')}"


def _source(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")

"""HTML that is rendered for nobody in particular, and then finished for each reader."""

import re
from collections.abc import Mapping
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import Any, NoReturn

from django.db import connection
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from campaigns.forms.base import new_key
from campaigns.live.cache import digest, remember

# Users' text can match none of these, since its quotes and angle brackets are escaped.
_NO_TOKEN = 'name="csrfmiddlewaretoken" value="-"'
_KEY = re.compile(r'(name="key" value=")[^"]*')
_NO_KEY = re.compile(r'name="key" value="-"')
_TIME = re.compile(r'(<time datetime="([^"]+)"[^>]*>)[^<]*')
_EMPTY_SLOT = " data-own></"


def render_for_anyone(template_name: str, context: Mapping[str, Any]) -> SafeString:
    """With no request, in UTC, and with blanks for each form's CSRF token and key."""
    with timezone.override("UTC"):
        html = render_to_string(template_name, {**context, "csrf_token": "-"})
    return mark_safe(_KEY.sub(r"\1-", html))


def render_once(template_name: str, **inputs: Any) -> SafeString:
    """Once for each distinct set of inputs. It may make no query, so they are all that it shows."""

    def render() -> SafeString:
        with connection.execute_wrapper(_refuse_query):
            return render_for_anyone(template_name, inputs)

    return remember(digest(template_name, inputs), render)


def _refuse_query(execute: object, sql: str, *more: object) -> NoReturn:
    raise RuntimeError(f"What is rendered once must be given all that it shows, but it asks: {sql}")


def fill(html: str, own: Mapping[str, str]) -> str:
    """Puts each of a reader's own slots in place of the empty one with its id."""
    pieces = html.split(_EMPTY_SLOT)
    filled, rest = [], pieces[0]
    for following in pieces[1:]:
        before, _, opening = rest.rpartition("<")
        if slot := own.get(opening.split('"', 2)[1]):
            filled += [before, slot]
            rest = following.partition(">")[2]
        else:
            filled += [rest, _EMPTY_SLOT]
            rest = following
    return "".join([*filled, rest])


def finish(html: str, request: HttpRequest) -> SafeString:
    """Gives it this browser's CSRF token, fresh keys, and the reader's time zone."""
    if _NO_TOKEN in html:
        html = html.replace(_NO_TOKEN, f'name="csrfmiddlewaretoken" value="{_token(request)}"')
        html = _NO_KEY.sub(lambda _: f'name="key" value="{new_key()}"', html)
    if getattr(request.user, "time_zone", ""):
        zone = timezone.get_current_timezone()
        html = _TIME.sub(lambda time: time[1] + clock_time(time[2], zone), html)
    return mark_safe(html)


def _token(request: HttpRequest) -> str:
    """One mask for a whole page, as Django's own tag has. Each takes 32 calls to the kernel."""
    if "masked_token" not in vars(request):
        vars(request)["masked_token"] = get_token(request)
    return str(vars(request)["masked_token"])


@lru_cache(maxsize=4096)
def clock_time(moment: str, zone: tzinfo) -> str:
    local = datetime.fromisoformat(moment).astimezone(zone)
    return f"{local.day} {local:%b %Y, %H:%M %Z}"

"""HTTP goes to Django's WSGI handler on a thread pool, and sockets go to the hub."""

import os
import sys
from functools import cache
from typing import Any

import django
from a2wsgi import WSGIMiddleware
from daphne.server import reactor
from django.core.signals import got_request_exception

from config.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)
django_application: Any = Handler()

# These need the apps loaded.
from campaigns import clock  # noqa: E402
from campaigns.hosting import disk  # noqa: E402
from campaigns.live.hub import hub  # noqa: E402
from campaigns.live.socket import serve_socket  # noqa: E402
from config.lanes import Lane, cost_of  # noqa: E402

# Daphne sends no lifespan events. This runs when it starts, before it takes any request.
reactor.callWhenRunning(clock.start)
got_request_exception.connect(lambda **_: disk.note_failure(sys.exception()), weak=False)

# The pool also bounds how many writers can queue for SQLite's one lock.
serve_http = WSGIMiddleware(django_application, workers=4)
_lane_for = cache(lambda cost: Lane(cost, django_application))


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Under any other server, the first event starts the clocks.
    clock.start()
    hub.start()
    if scope["type"] == "websocket":
        await serve_socket(scope, receive, send)
    elif cost := cost_of(scope.get("path", ""), scope.get("method", "")):
        await _lane_for(cost)(scope, receive, send)
    else:
        await serve_http(scope, receive, send)

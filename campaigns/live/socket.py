"""The ASGI end of /ws/<kind>/<id>/?since=N. It only pushes: what a browser sends is ignored."""

import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from campaigns import limits
from campaigns.live.hub import hub
from campaigns.live.rights import issue_ticket
from campaigns.live.room import Send, Watcher
from campaigns.registry import topic_kind
from campaigns.text import whole_number

MESSAGE_TOO_BIG = 4413
_ADDRESS = re.compile(r"/ws/([a-z]+)/([0-9]{1,18})/")


async def serve_socket(
    scope: dict[str, Any], receive: Callable[[], Awaitable[dict[str, Any]]], send: Send
) -> None:
    await receive()
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    address = _ADDRESS.fullmatch(scope["path"])
    kind = topic_kind(address[1]) if address else None
    if address and kind and _is_own_origin(headers):
        topic_id = int(address[2])
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        query = dict(parse_qsl(scope["query_string"].decode("latin1")))
        asked = (kind, topic_id, session_key, query.get("watch", ""))
        if ticket := await database_sync_to_async(issue_ticket)(*asked):
            watcher = Watcher(send, ticket, version=whole_number(query.get("since")) or 0)
            await send({"type": "websocket.accept"})
            with hub.watching(kind, topic_id, watcher):
                while (message := await receive())["type"] != "websocket.disconnect":
                    if (
                        len(message.get("text") or message.get("bytes") or "")
                        > limits.SOCKET_MESSAGE_BYTES
                    ):
                        await send({"type": "websocket.close", "code": MESSAGE_TOO_BIG})
            return
    await send({"type": "websocket.close"})


def _is_own_origin(headers: dict[str, str]) -> bool:
    """Browsers send cookies with a socket from any site, but always say which site it is."""
    host = headers.get("host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    own = {f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS}
    return "origin" not in headers or headers["origin"] in own

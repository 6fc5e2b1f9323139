"""The ASGI end of /ws/<kind>/<id>/?since=N. It only pushes: what a browser sends is ignored."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from campaigns.live.hub import hub
from campaigns.live.rights import Ticket, issue_ticket
from campaigns.live.room import Send, Watcher
from campaigns.registry import TopicKind, topic_kind
from campaigns.text import whole_number

logger = logging.getLogger(__name__)

_ADDRESS = re.compile(r"/ws/([a-z]+)/([0-9]{1,18})/")


class Request(NamedTuple):
    kind: TopicKind
    topic_id: int
    session_key: str | None
    watch_token: str
    authorization: str = ""


_being_answered: dict[Request, asyncio.Future[Ticket | None]] = {}


async def serve_socket(
    scope: dict[str, Any], receive: Callable[[], Awaitable[dict[str, Any]]], send: Send
) -> None:
    await receive()
    request, since = _read(scope)
    if request is None or (ticket := await _ticket_for(request)) is None:
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})
    guests = ticket.link and request.kind.guests
    guest = _cookies(scope).get(guests.cookie, "") if guests else ""
    watcher = Watcher(send, ticket, since, write=scope.get("tiltyard.write"), guest=guest)
    with hub.watching(request.kind, request.topic_id, watcher):
        while (await receive())["type"] != "websocket.disconnect":
            pass


def _read(scope: dict[str, Any]) -> tuple[Request | None, int]:
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    address = _ADDRESS.fullmatch(scope["path"])
    query = dict(parse_qsl(scope["query_string"].decode("latin1")))
    # A browser's socket cannot send the header. With a token, cookies and the origin play no part.
    bearer = f"Bearer {query['token']}" if "token" in query else headers.get("authorization", "")
    authorization = bearer if bearer.lower().startswith("bearer") else ""
    kind = address and topic_kind(address[1])
    if not (address and kind and (authorization or _is_own_origin(headers))):
        return None, 0
    session_key = _cookies(scope).get(settings.SESSION_COOKIE_NAME)
    request = Request(kind, int(address[2]), session_key, query.get("watch", ""), authorization)
    return request, whole_number(query.get("since")) or 0


def _cookies(scope: dict[str, Any]) -> dict[str, str]:
    return parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin1"))


async def _ticket_for(request: Request) -> Ticket | None:
    """A crowd that asks the same thing at once shares one answer. Each push checks it again."""
    if request not in _being_answered:
        answer = asyncio.ensure_future(database_sync_to_async(issue_ticket)(*request))
        answer.add_done_callback(lambda _: _being_answered.pop(request))
        _being_answered[request] = answer
    try:
        return await asyncio.shield(_being_answered[request])
    except DatabaseError:
        logger.warning("A socket could not be let in", exc_info=True)
        return None


def _is_own_origin(headers: dict[str, str]) -> bool:
    """Browsers send cookies with a socket from any site, but always say which site it is."""
    host = headers.get("host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    own = {f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS}
    return "origin" not in headers or headers["origin"] in own

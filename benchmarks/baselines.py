"""What Tiltyard is measured against, each as an application for stock daphne.

The first two send the body of any POST to all their sockets.
"""

from functools import cache
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.core.asgi import get_asgi_application

_sockets: set[Any] = set()


async def _body(receive: Any, send: Any) -> str:
    body, more = b"", True
    while more:
        message = await receive()
        body, more = body + message["body"], message.get("more_body", False)
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})
    return body.decode()


async def bare(scope: Any, receive: Any, send: Any) -> None:
    """The least that an ASGI application can do: no database, no rights, no rendering."""
    if scope["type"] == "http":
        if text := await _body(receive, send):
            for socket in list(_sockets):
                await socket({"type": "websocket.send", "text": text})
        return
    await receive()
    await send({"type": "websocket.accept"})
    _sockets.add(send)
    while (await receive())["type"] != "websocket.disconnect":
        pass
    _sockets.discard(send)


class Spectator(AsyncWebsocketConsumer):  # type: ignore[misc]
    groups = ["spectators"]

    async def pushed(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


async def textbook(scope: Any, receive: Any, send: Any) -> None:
    """A consumer for each socket, in one group on the site's channel layer."""
    if scope["type"] == "websocket":
        await Spectator.as_asgi()(scope, receive, send)
    elif text := await _body(receive, send):
        await get_channel_layer().group_send("spectators", {"type": "pushed", "text": text})


@cache
def _django() -> Any:
    # Each request has a thread of its own here, so a kept connection would only leak.
    settings.DATABASES["default"]["CONN_MAX_AGE"] = 0
    return get_asgi_application()


async def stock(scope: Any, receive: Any, send: Any) -> None:
    """Tiltyard's own pages, through Django's ASGI handler."""
    await _django()(scope, receive, send)

"""Runs daphne, with the request limits and the clean stop that it lacks."""

import asyncio
import os
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from daphne import http_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings
from twisted.internet.defer import Deferred

from campaigns import limits
from config.asgi import application

DRAIN_SECONDS = 10


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body from its headers alone, since daphne would otherwise read all of it first."""

    refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms. Twisted's own pass would hold every upload in memory again.
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        if length is None:
            self.refuse("411 Length Required", "A request body needs a Content-Length header.")
        elif length > limits.REQUEST_BYTES:
            self.refuse("413 Content Too Large", "A request can hold at most 2 MB.")

    def refuse(self, status: str, reason: str) -> None:
        self.refused = True
        self.requestHeaders.removeHeader(b"expect")
        self.channel.transport.write(
            f"HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nConnection: close\r\n"
            f"Content-Length: {len(reason)}\r\n\r\n{reason}".encode()
        )

    def handleContentChunk(self, data: bytes) -> None:
        # A refused body is read and dropped: hanging up on it would lose the answer as well.
        if not self.refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.refused:
            self.channel.loseConnection()
            return
        # A server on 0.0.0.0 learns its own addresses as they are dialled.
        allow_host(self.host.host)
        super().process()


class DrainingServer(Server):  # type: ignore[misc]
    """Lets requests in flight finish when it is told to stop.

    Daphne cancels them, which leaves a pool thread waiting for ever on a loop that has stopped.
    """

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        deadline = time.monotonic() + DRAIN_SECONDS
        while self._running(WebRequest) and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        left = self._running(object)
        for task in left:
            task.cancel()
        await asyncio.gather(*left, return_exceptions=True)
        # The hub's own tasks end with its last socket, and need a turn of the loop to do so.
        await asyncio.sleep(0.05)

    def _running(self, kind: type) -> list[asyncio.Future[None]]:
        tasks = (
            details.get("application_instance")
            for protocol, details in self.connections.items()
            if isinstance(protocol, kind)
        )
        return [task for task in tasks if task and not task.done()]


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def allow_host(host: str) -> None:
    if url_host(host) not in settings.ALLOWED_HOSTS:
        settings.ALLOWED_HOSTS.append(url_host(host))


def run(host: str, port: int, on_ready: Callable[[str], None]) -> bool:
    """Serves until it is signalled to stop. Returns whether it ever listened."""

    def ready() -> None:
        for _, bound_port in server.listening_addresses:
            on_ready(f"http://{url_host(host)}:{bound_port}/")

    for name in (socket.gethostname(), f"{socket.gethostname()}.local"):
        allow_host(name)
    # Daphne has no option for its request class, and looks this name up for each connection.
    http_protocol.WebRequest = LimitedRequest
    server = DrainingServer(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        websocket_timeout=-1,
        # The message limit binds what the site sends too. The frame limit binds only browsers.
        websocket_max_message_size=limits.PUSH_BYTES,
        websocket_max_frame_size=limits.SOCKET_MESSAGE_BYTES,
        ready_callable=ready,
    )
    server.run()
    # Python waits for pool threads at exit, and one that outlasted the drain will never end.
    last_resort = threading.Timer(2, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()
    return bool(server.listening_addresses)

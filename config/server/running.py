import asyncio
import gc
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne import http_protocol
from daphne import server as daphne_server
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from daphne.ws_protocol import WebSocketFactory
from django.utils import timezone
from twisted.internet.defer import Deferred

from campaigns import limits
from campaigns.live.hub import hub
from config.asgi import application
from config.server.addresses import answer_to
from config.server.capacity import LimitedFactory
from config.server.pacing import reply_at_readers_pace
from config.server.requests import LimitedRequest
from config.server.sockets import PushSocket

DRAIN_SECONDS = 10
# Twisted's 50 would turn most of a reconnecting crowd away.
WAITING_CONNECTIONS = 4096
OPEN_FILES = 65_536


class DrainingServer(Server):  # type: ignore[misc]
    """Lets requests in flight finish when it is told to stop.

    Daphne cancels them, which leaves a pool thread waiting for ever on a loop that has stopped.
    """

    is_draining = False

    def listen_success(self, port: Any) -> None:
        self.port = port
        super().listen_success(port)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, PushSocket):
            scope["tiltyard.write"] = protocol.serverSend
        else:
            # Daphne calls this once the whole body has come.
            scope["tiltyard.received_at"] = timezone.now()
            scope["tiltyard.body"] = getattr(protocol, "long_body", None)
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if "paced" in message:
            await reply_at_readers_pace(protocol, message)
        else:
            await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self.is_draining = True
        self.port.stopListening()
        deadline = time.monotonic() + DRAIN_SECONDS
        # A connection that has just been accepted needs a moment to show that it has a request.
        await asyncio.sleep(0.05)
        while self._has_requests() and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        tasks = [one.get("application_instance") for one in self.connections.values()]
        for task in filter(None, tasks):
            task.cancel()
        hub.stop()
        await asyncio.gather(*filter(None, tasks), return_exceptions=True)
        # The last answers, and the hub's own tasks, need a turn of the loop.
        await asyncio.sleep(0.05)

    def _has_requests(self) -> bool:
        return any(
            isinstance(protocol, LimitedRequest) and "disconnected" not in details
            for protocol, details in self.connections.items()
        )


def run(host: str, port: int, on_ready: Callable[[int], None]) -> bool:
    """Serves until it is signalled to stop. Returns whether it ever listened."""
    streams = sys.stdout, sys.stderr

    def ready() -> None:
        # Daphne has turned them into a log by now, which would swallow mail to the console.
        sys.stdout, sys.stderr = streams
        for _, bound_port in server.listening_addresses:
            on_ready(bound_port)

    for name in (socket.gethostname(), f"{socket.gethostname()}.local"):
        answer_to(name)
    _tune_process()
    # Daphne has no options for these classes, and looks each up as it needs it.
    daphne_server.HTTPFactory = LimitedFactory
    http_protocol.WebRequest, WebSocketFactory.protocol = LimitedRequest, PushSocket
    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server = DrainingServer(
        application,
        endpoints=[f"{endpoint}:backlog={WAITING_CONNECTIONS}"],
        # Below this, daphne throws Twisted's warnings away.
        verbosity=2,
        websocket_timeout=-1,
        websocket_handshake_timeout=30,
        websocket_max_message_size=limits.SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=limits.SOCKET_MESSAGE_BYTES,
        ready_callable=ready,
    )
    server.run()
    # Python waits for pool threads at exit, and one that outlasted the drain will never end.
    last_resort = threading.Timer(2, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()
    return bool(server.listening_addresses)


def _tune_process() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # Each write to a socket hands the interpreter to a thread that is rendering a page, if there
    # is one. At the default of 5 ms to get it back, a push to a crowd would take seconds.
    sys.setswitchinterval(0.001)
    # What is loaded by now lives for ever, so the collector need not walk it again and again.
    gc.freeze()

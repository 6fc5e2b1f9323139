"""After a restart, thousands of sockets dial at once. They queue, so that requests need not.

A handshake costs ten times what accepting its connection does. So connections are accepted as
fast as they come, and a request that is among them is found at once.
"""

import asyncio
import logging
from collections import deque
from typing import Any

from twisted.web.http import HTTPChannel

logger = logging.getLogger(__name__)

AT_A_TIME = 10
# Between those, while a request is being answered. A site that is never idle still lets in 500
# sockets a second.
PAUSE_SECONDS = 0.02

requests_in_flight: set[object] = set()
_queue: deque["QueueingChannel"] = deque()


class QueueingChannel(HTTPChannel):
    is_new = True
    held = b""

    def dataReceived(self, data: bytes) -> None:
        is_handshake, self.is_new = self.is_new and data.startswith(b"GET /ws/"), False
        if is_handshake:
            self.held = data
            if not _queue:
                asyncio.get_running_loop().call_soon(_let_in)
            _queue.append(self)
        else:
            # More from a connection that is queueing ends its wait, so that nothing piles up.
            data, self.held = self.held + data, b""
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self.held = b""
        super().connectionLost(reason)  # type: ignore[no-untyped-call]


def _let_in() -> None:
    channels = [_queue.popleft() for _ in range(min(AT_A_TIME, len(_queue)))]
    if _queue:
        asyncio.get_running_loop().call_later(PAUSE_SECONDS if requests_in_flight else 0, _let_in)
    for channel in channels:
        if channel.held:
            try:
                channel.dataReceived(b"")
            except Exception:
                # As Twisted does when a connection's own data raises.
                logger.exception("A socket's handshake failed")
                channel.transport.abortConnection()  # type: ignore[union-attr]

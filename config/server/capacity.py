"""Python's select() on Windows takes 512 sockets, and one more would end the event loop.

So the server gives way in steps as it nears `MOST_CONNECTIONS`. Each step is a share of that.
"""

import logging
from typing import Any

from daphne.http_protocol import HTTPFactory
from daphne.server import reactor
from django.conf import settings

from config.server.handshakes import QueueingChannel

logger = logging.getLogger(__name__)

# Past this, a connection closes after one request, since a browser would keep six.
IDLE_CONNECTIONS = 0.2
# Past this, pages are still served, but no more of them become live.
LIVE_PAGES = 0.8
# Past this, a request is only told that the site is full.
REQUESTS = 0.94
FULL = "This site is full: on Windows it can keep about 400 pages live. Try again in a moment."


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = QueueingChannel

    def buildProtocol(self, addr: Any) -> Any:
        """With no protocol, Twisted hangs up before the loop has to watch the connection."""
        return None if turns_away(1) else super().buildProtocol(addr)


def is_past(share: float) -> bool:
    if settings.MOST_CONNECTIONS is None:
        return False
    loop: Any = reactor
    watched = {*loop.getReaders(), *loop.getWriters()}
    return bool(len(watched) > share * settings.MOST_CONNECTIONS)


def turns_away(share: float) -> bool:
    if is_full := is_past(share):
        logger.warning(
            "Visitors are being turned away: on Windows, the site can keep about 400 pages live. "
            "For a larger crowd, run it on Linux, macOS or WSL."
        )
    return is_full

"""Daphne takes whatever it is given to send, and would hold a whole download for a slow reader."""

import asyncio
from typing import Any

from campaigns import limits


class _Room(asyncio.Event):
    """Twisted calls these as a connection's buffer fills, empties, or goes."""

    pauseProducing = asyncio.Event.clear
    resumeProducing = stopProducing = asyncio.Event.set


async def reply_at_readers_pace(request: Any, message: dict[str, Any]) -> None:
    """Returns when there is room for more. It drops a reader who has stopped."""
    if request.finished or request.channel is None:
        return
    room = _Room()
    room.set()
    request.registerProducer(room, True)
    try:
        request.handle_reply(message)
        async with asyncio.timeout(limits.STALLED_SECONDS):
            await room.wait()
    except TimeoutError:
        request.transport.abortConnection()
    finally:
        if request.channel:
            request.unregisterProducer()

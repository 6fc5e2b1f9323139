"""One topic's sockets in this process."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from channels.db import database_sync_to_async

from campaigns import limits
from campaigns.live.frames import update_frame
from campaigns.live.rights import Ticket, valid_tickets
from campaigns.live.topics import TopicKind, Update

logger = logging.getLogger(__name__)

Send = Callable[[dict[str, Any]], Awaitable[None]]
LOST_RIGHT = 4403


def room_name(kind_name: str, topic_id: int) -> str:
    return f"{kind_name}.{topic_id}"


@dataclass(eq=False)
class Rendering:
    """A small topic's parts, shared by every socket that was sent them."""

    parts: Mapping[str, str]


class Push(NamedTuple):
    version: int
    frame: str
    rendering: Rendering | None


@dataclass(eq=False)
class Watcher:
    send: Send
    ticket: Ticket
    version: int
    holds: Rendering | None = None


class Room:
    def __init__(self, kind: TopicKind, topic_id: int) -> None:
        self.kind = kind
        self.topic_id = topic_id
        self.watchers: set[Watcher] = set()
        self.stale = asyncio.Event()
        self.name = room_name(kind.name, topic_id)
        self._pushing = asyncio.create_task(self._push_all())

    def close(self) -> None:
        self._pushing.cancel()

    async def deliver(self, watcher: Watcher, frame: str) -> None:
        await self._send(watcher, {"type": "websocket.send", "text": frame})

    async def expel(self, watcher: Watcher) -> None:
        await self._send(watcher, {"type": "websocket.close", "code": LOST_RIGHT})
        self.watchers.discard(watcher)

    async def _send(self, watcher: Watcher, message: dict[str, Any]) -> None:
        if watcher not in self.watchers:
            return
        try:
            await watcher.send(message)
        except Exception:
            # A socket that is closing raises whatever its server likes. The rest must be served.
            logger.debug("Dropped a socket of %s", self.name, exc_info=True)
            self.watchers.discard(watcher)
            with suppress(Exception):
                await watcher.send({"type": "websocket.close"})

    async def _push_all(self) -> None:
        while True:
            await self.stale.wait()
            self.stale.clear()
            try:
                await self._push()
            except Exception:
                logger.exception("Could not update %s; the next check will try again", self.name)

    async def _push(self) -> None:
        watchers = list(self.watchers)
        pushes, valid = await database_sync_to_async(self._prepare)(watchers)
        for watcher, push in pushes.items():
            if watcher.ticket in valid:
                watcher.version, watcher.holds = push.version, push.rendering
                await self.deliver(watcher, push.frame)
            else:
                await self.expel(watcher)

    def _prepare(self, watchers: list[Watcher]) -> tuple[dict[Watcher, Push], set[Ticket]]:
        """One frame for each state that a socket is in, which is nearly always one."""
        current = self._version()
        behind = [watcher for watcher in watchers if watcher.version != current]
        if current is None or not behind:
            return {}, set()
        updates: dict[int, Update] = {}
        whole: Update | None = None
        for since in sorted({watcher.version for watcher in behind}):
            if whole and since <= whole.version:
                updates[since] = whole
            else:
                updates[since] = self.kind.changes(self.topic_id, since)
                whole = updates[since] if updates[since].parts else whole
        # A rendering that a move landed in the middle of is no base to compare the next one with.
        is_exact = whole and whole.version == self._version()
        rendering = Rendering(whole.parts) if whole and whole.parts and is_exact else None
        pushes = {
            (since, held): _push_of(since, updates[since], held, rendering)
            for since, held in {(watcher.version, watcher.holds) for watcher in behind}
        }
        # Rights are read after the rows: whoever was removed before a post never receives it.
        valid = valid_tickets({watcher.ticket for watcher in behind})
        return {watcher: pushes[watcher.version, watcher.holds] for watcher in behind}, valid

    def _version(self) -> int | None:
        return self.kind.versions([self.topic_id]).get(self.topic_id)


def _push_of(
    since: int, update: Update, held: Rendering | None, rendering: Rendering | None
) -> Push:
    if update.parts and held:
        differing = (html for name, html in update.parts.items() if held.parts.get(name) != html)
        update = update._replace(html="".join(differing))
    frame = update_frame(since, update)
    if len(frame.encode()) > limits.PUSH_BYTES:
        update = update._replace(html=None)
        frame = update_frame(since, update)
    return Push(update.version, str(frame), None if update.html is None else rendering)

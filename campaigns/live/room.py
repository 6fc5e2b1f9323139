"""One topic's sockets in this process."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from campaigns import limits
from campaigns.live.frames import update_frame
from campaigns.live.rights import Ticket, valid_tickets
from campaigns.registry import TopicKind

logger = logging.getLogger(__name__)

Send = Callable[[dict[str, Any]], Awaitable[None]]
LOST_RIGHT = 4403


def group_name(kind_name: str, topic_id: int) -> str:
    return f"{kind_name}.{topic_id}"


@dataclass(eq=False)
class Watcher:
    send: Send
    ticket: Ticket
    version: int


class Room:
    def __init__(self, kind: TopicKind, topic_id: int) -> None:
        self.kind = kind
        self.topic_id = topic_id
        self.watchers: set[Watcher] = set()
        self.stale = asyncio.Event()
        self._group = group_name(kind.name, topic_id)
        self._layer = get_channel_layer()
        self._channel: str | None = None
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._push_all())]

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def renew(self) -> None:
        """The in-memory layer forgets a group's member after a day."""
        if self._channel:
            await self._layer.group_add(self._group, self._channel)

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
            logger.debug("Dropped a socket of %s", self._group, exc_info=True)
            self.watchers.discard(watcher)
            with suppress(Exception):
                await watcher.send({"type": "websocket.close"})

    async def _listen(self) -> None:
        self._channel = await self._layer.new_channel()
        await self.renew()
        # Subscribe first and read afterwards, so that no move can fall between the two.
        try:
            while True:
                self.stale.set()
                await self._layer.receive(self._channel)
        finally:
            await self._layer.group_discard(self._group, self._channel)

    async def _push_all(self) -> None:
        while True:
            await self.stale.wait()
            self.stale.clear()
            try:
                await self._push()
            except Exception:
                logger.exception("Could not update %s; the next check will try again", self._group)

    async def _push(self) -> None:
        watchers = list(self.watchers)
        frames, valid = await database_sync_to_async(self._prepare)(watchers)
        for watcher in watchers:
            if watcher.version not in frames:
                continue
            if watcher.ticket in valid:
                watcher.version, frame = frames[watcher.version]
                await self.deliver(watcher, frame)
            else:
                await self.expel(watcher)

    def _prepare(self, watchers: list[Watcher]) -> tuple[dict[int, tuple[int, str]], set[Ticket]]:
        """One rendering for each version that a socket is at, which is nearly always one."""
        current = self.kind.versions([self.topic_id]).get(self.topic_id)
        behind = [watcher for watcher in watchers if watcher.version != current]
        if current is None or not behind:
            return {}, set()
        frames = {}
        for since in {watcher.version for watcher in behind}:
            update = self.kind.changes(self.topic_id, since)
            frame = update_frame(since, update)
            if len(frame.encode()) > limits.PUSH_BYTES:
                frame = update_frame(since, update._replace(html=None))
            frames[since] = (update.version, str(frame))
        # Rights are read after the rows: whoever was removed before a post never receives it.
        return frames, valid_tickets({watcher.ticket for watcher in behind})

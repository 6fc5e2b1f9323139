"""This process's rooms, the clock that checks on them, and the way that a move wakes them."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.db import transaction

from campaigns.live.frames import heartbeat_frame
from campaigns.live.rights import valid_tickets
from campaigns.live.room import Room, Watcher, group_name
from campaigns.models import Topic
from campaigns.registry import TopicKind

logger = logging.getLogger(__name__)

CHECK_SECONDS = 2.0
CHECKS_A_HEARTBEAT = 2


class Hub:
    def __init__(self) -> None:
        self._rooms: dict[tuple[str, int], Room] = {}
        self._clock: asyncio.Task[None] | None = None

    @contextmanager
    def watching(self, kind: TopicKind, topic_id: int, watcher: Watcher) -> Iterator[None]:
        key = (kind.name, topic_id)
        room = self._rooms[key] = self._rooms.get(key) or Room(kind, topic_id)
        self._clock = self._clock or asyncio.create_task(self._keep_time())
        room.watchers.add(watcher)
        room.stale.set()
        try:
            yield
        finally:
            room.watchers.discard(watcher)
            if not room.watchers and self._rooms.get(key) is room:
                self._rooms.pop(key).close()
            if not self._rooms and self._clock:
                self._clock.cancel()
                self._clock = None

    def publish(self, kind_name: str, topic_id: int, version: int) -> None:
        """Safe from any thread. With no socket open here there is nobody to wake."""
        if clock := self._clock:
            message = {"type": "topic.moved", "version": version}
            sending = get_channel_layer().group_send(group_name(kind_name, topic_id), message)
            asyncio.run_coroutine_threadsafe(sending, clock.get_loop())

    async def _keep_time(self) -> None:
        for tick in count(1):
            await asyncio.sleep(CHECK_SECONDS)
            try:
                await self._check(heartbeat=tick % CHECKS_A_HEARTBEAT == 0)
            except Exception:
                logger.exception("Could not check the live pages")

    async def _check(self, *, heartbeat: bool) -> None:
        """Catches what no publish announced, such as a move made by a management command."""
        rooms = {room: list(room.watchers) for room in self._rooms.values()}
        versions = await database_sync_to_async(_versions)(list(rooms))
        for room, watchers in rooms.items():
            if any(watcher.version != versions[room] for watcher in watchers):
                room.stale.set()
        if not heartbeat:
            return
        tickets = {watcher.ticket for watchers in rooms.values() for watcher in watchers}
        valid = await database_sync_to_async(valid_tickets)(tickets)
        for room, watchers in rooms.items():
            if room.watchers:
                await room.renew()
            for watcher in watchers:
                if watcher.ticket in valid and versions[room] is not None:
                    await room.deliver(watcher, heartbeat_frame(watcher.version, len(watchers)))
                else:
                    await room.expel(watcher)


def _versions(rooms: list[Room]) -> dict[Room, int | None]:
    by_kind = {
        kind: kind.versions([room.topic_id for room in rooms if room.kind is kind])
        for kind in {room.kind for room in rooms}
    }
    return {room: by_kind[room.kind].get(room.topic_id) for room in rooms}


hub = Hub()


def publish_on_commit(topic: Topic) -> None:
    """Robust, because a move that is committed has happened, whether or not anyone hears."""

    def publish() -> None:
        hub.publish(topic.TOPIC, topic.pk, topic.version)

    transaction.on_commit(publish, robust=True)

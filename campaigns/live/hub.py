"""This process's rooms, the clock that checks on them, and the way that a move wakes them."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Any

from channels.db import database_sync_to_async
from django.db import transaction

from campaigns.live.frames import heartbeat_frame
from campaigns.live.relay import Relay
from campaigns.live.rights import viewers_of
from campaigns.live.room import Room, Watcher, room_name
from campaigns.live.topics import TopicKind
from campaigns.models import Topic
from campaigns.registry import game_apps

logger = logging.getLogger(__name__)

_MEMBER = "member"
CHECK_SECONDS = 2.0
CHECKS_A_HEARTBEAT = 2
# A process that has not counted its watchers for this long is taken to be gone.
COUNT_LIFE_SECONDS = 3 * CHECK_SECONDS


class Hub:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._running: tuple[asyncio.Task[None], Relay] | None = None
        # For each other process, when it last counted, and its watchers in each room.
        self._elsewhere: dict[str, tuple[float, dict[str, int]]] = {}

    def start(self) -> None:
        """Call it on the server's event loop, as often as is convenient."""
        if self._running is None:
            relay = Relay(self._hear)
            self._running = asyncio.create_task(self._keep_time(relay)), relay

    def stop(self) -> None:
        if self._running:
            clock, relay = self._running
            clock.cancel()
            relay.close()

    @contextmanager
    def watching(self, kind: TopicKind, topic_id: int, watcher: Watcher) -> Iterator[None]:
        name = room_name(kind.name, topic_id)
        room = self._rooms[name] = self._rooms.get(name) or Room(kind, topic_id)
        room.watchers.add(watcher)
        room.campaign_id = watcher.ticket.campaign_id or room.campaign_id
        room.look_again_at(watcher)
        try:
            yield
        finally:
            room.watchers.discard(watcher)
            if not room.watchers and self._rooms.get(name) is room:
                self._rooms.pop(name).close()

    def publish(self, name: str) -> None:
        """Safe from any thread. With no event loop, as in a command, the next check finds it."""
        if self._running:
            clock, relay = self._running
            clock.get_loop().call_soon_threadsafe(self._spread, relay, name)

    def _spread(self, relay: Relay, name: str) -> None:
        self._hear({"moved": name})
        relay.tell(moved=name)

    def _hear(self, news: dict[str, Any]) -> None:
        if "watching" in news:
            self._elsewhere[news["sender"]] = time.monotonic(), news["watching"]
            return
        name, *ids = news["moved"].split(".")
        if name == _MEMBER:
            self._wake(*map(int, ids))
            return
        for kind_name in (name, *_followers_of(name)):
            if room := self._rooms.get(room_name(kind_name, int(ids[0]))):
                (room.gather if name in room.kind.gathers else room.stale.set)()

    def _wake(self, campaign_id: int, user_id: int) -> None:
        for room in (one for one in self._rooms.values() if one.campaign_id == campaign_id):
            for watcher in room.watchers:
                if watcher.ticket.sign_in and watcher.ticket.sign_in.user_id == user_id:
                    room.look_again_at(watcher)

    async def _keep_time(self, relay: Relay) -> None:
        for tick in count(1):
            await asyncio.sleep(CHECK_SECONDS)
            relay.tell(watching={name: len(room.watchers) for name, room in self._rooms.items()})
            oldest = time.monotonic() - COUNT_LIFE_SECONDS
            self._elsewhere = {
                who: told for who, told in self._elsewhere.items() if told[0] > oldest
            }
            try:
                if self._rooms:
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
        viewers = await database_sync_to_async(viewers_of)(tickets)
        for room, watchers in rooms.items():
            counts = (told.get(room.name, 0) for _, told in self._elsewhere.values())
            room.watching_elsewhere = sum(counts)
            for watcher in watchers:
                if watcher.ticket in viewers and versions[room] is not None:
                    if watcher.needs_marking(viewers[watcher.ticket], versions[room]):
                        room.look_again_at(watcher)
                    await room.deliver(watcher, heartbeat_frame(watcher.version, room.watching))
                else:
                    await room.expel(watcher)


@cache
def _followers_of(name: str) -> list[str]:
    kinds = (kind for app in game_apps for kind in app.topics)
    return [kind.name for kind in kinds if name in (*kind.follows, *kind.gathers)]


def _versions(rooms: list[Room]) -> dict[Room, int | None]:
    by_kind = {
        kind: kind.versions([room.topic_id for room in rooms if room.kind is kind])
        for kind in {room.kind for room in rooms}
    }
    return {room: by_kind[room.kind].get(room.topic_id) for room in rooms}


hub = Hub()


def publish_on_commit(topic: Topic) -> None:
    publish_name_on_commit(topic.TOPIC, topic.pk)


def publish_name_on_commit(kind_name: str, topic_id: int) -> None:
    """Robust, because a move that is committed has happened, whether or not anyone hears."""
    name = room_name(kind_name, topic_id)
    transaction.on_commit(lambda: hub.publish(name), robust=True)


def wake_on_commit(campaign_id: int, user_id: int) -> None:
    """Has each of the campaign's rooms look at this member's sockets again."""
    name = f"{_MEMBER}.{campaign_id}.{user_id}"
    transaction.on_commit(lambda: hub.publish(name), robust=True)

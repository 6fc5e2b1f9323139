"""One topic's sockets in this process."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from channels.db import database_sync_to_async

from campaigns import limits
from campaigns.access import Viewer
from campaigns.live.cache import edition_of
from campaigns.live.frames import heartbeat_frame, update_frame
from campaigns.live.rights import Ticket, viewers_of
from campaigns.live.topics import Mark, TopicKind, Update
from campaigns.snapshot import snapshot

logger = logging.getLogger(__name__)

Send = Callable[[dict[str, Any]], Awaitable[None]]
LOST_RIGHT = 4403
# A few moves in a row are each pushed at once. After that they are gathered, to this pace.
PUSHES_AT_ONCE = 4
PUSH_SECONDS = 0.25
GATHERED_FRAMES_A_SECOND = 2000


def room_name(kind_name: str, topic_id: int) -> str:
    return f"{kind_name}.{topic_id}"


@dataclass(eq=False)
class Rendering:
    """An update's parts, shared by every socket that was sent them."""

    parts: Mapping[str, str]


class Push(NamedTuple):
    version: int
    frame: str
    rendering: Rendering | None


@dataclass(eq=False, slots=True)
class Watcher:
    send: Send
    ticket: Ticket
    version: int
    holds: Rendering | None = None
    # For someone who is signed in: the mark that they were last sent, and what it was made from.
    mark: Mark | None = None
    marked_as: object = None
    # Our own server's short way to send text, which never waits or raises.
    write: Callable[[str], None] | None = None
    # Their cookie, in a topic that has guests.
    guest: str = ""

    def needs_marking(self, viewer: Viewer | None, version: int | None) -> bool:
        return viewer is not None and self.marked_as != _basis(viewer, version)


def _basis(viewer: Viewer, version: int | None) -> object:
    return version, edition_of(viewer.campaign), viewer.role, viewer.own_version


class Round(NamedTuple):
    """All that is due to a room's sockets, as of one moment."""

    version: int
    pushes: dict[Watcher, Push]
    marks: dict[Watcher, Mark]
    viewers: dict[Ticket, Viewer | None]
    # What the guests' marks were made from.
    basis: object = None


class Room:
    def __init__(self, kind: TopicKind, topic_id: int) -> None:
        self.kind = kind
        self.topic_id = topic_id
        # Known once anyone has joined without a watch link.
        self.campaign_id = 0
        self.watchers: set[Watcher] = set()
        self.watching_elsewhere = 0
        self.stale = asyncio.Event()
        self._gathers_until = 0.0
        self._to_mark: set[Watcher] = set()
        self.name = room_name(kind.name, topic_id)
        # A socket that joins at the version of the last push holds what that one did.
        self._last: Push | None = None
        self._pushing = asyncio.create_task(self._push_all())

    @property
    def watching(self) -> int:
        return len(self.watchers) + self.watching_elsewhere

    def look_again_at(self, watcher: Watcher) -> None:
        """Their mark may have changed, though the topic has not."""
        self._to_mark.add(watcher)
        self.stale.set()

    def gather(self) -> None:
        loop = asyncio.get_running_loop()
        if loop.time() >= self._gathers_until:
            self._gathers_until = loop.time() + len(self.watchers) / GATHERED_FRAMES_A_SECOND
            loop.call_at(self._gathers_until, self.stale.set)

    def close(self) -> None:
        self._pushing.cancel()

    async def deliver(self, watcher: Watcher, frame: str) -> None:
        if watcher.write:
            watcher.write(frame)
        else:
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
        clock, free_at = asyncio.get_running_loop().time, 0.0
        while True:
            await self.stale.wait()
            free_at = max(free_at, clock() - PUSHES_AT_ONCE * PUSH_SECONDS) + PUSH_SECONDS
            await asyncio.sleep(free_at - clock())
            self.stale.clear()
            try:
                await self._push()
            except Exception:
                logger.exception("Could not update %s; the next check will try again", self.name)

    async def _push(self) -> None:
        to_mark, self._to_mark = self._to_mark, set()
        due = await database_sync_to_async(self._prepare)(list(self.watchers), to_mark)
        for watcher, push in due.pushes.items():
            if watcher.ticket in due.viewers:
                watcher.version, watcher.holds = push.version, push.rendering
                await self.deliver(watcher, push.frame)
            else:
                await self.expel(watcher)
        for watcher, mark in due.marks.items():
            viewer = due.viewers[watcher.ticket]
            watcher.marked_as = _basis(viewer, due.version) if viewer else due.basis
            if watcher.mark != mark:
                watcher.mark = mark
                await self.deliver(watcher, heartbeat_frame(due.version, self.watching, mark))

    @snapshot()
    def _prepare(self, watchers: list[Watcher], to_mark: set[Watcher]) -> Round:
        """Rights are read with the rows, so whoever was removed before a post never receives it."""
        version = self.kind.versions([self.topic_id]).get(self.topic_id)
        if version is None:
            return Round(0, {}, {}, {})
        behind = [one for one in watchers if one.version != version]
        signed_in = [one for one in to_mark.union(behind) if one.ticket.sign_in]
        basis = self.kind.guests and self.kind.guests.basis(self.topic_id)
        guests = [one for one in watchers if one.guest and one.marked_as != basis]
        viewers = viewers_of({one.ticket for one in (*behind, *signed_in, *guests)})
        marks = self._marks(signed_in, viewers, version)
        if self.kind.guests and (guests := [one for one in guests if one.ticket in viewers]):
            own = self.kind.guests.marks(self.topic_id, [one.guest for one in guests])
            marks |= zip(guests, own, strict=True)
        return Round(version, self._pushes(behind), marks, viewers, basis)

    def _pushes(self, behind: list[Watcher]) -> dict[Watcher, Push]:
        """One frame for each state that a socket is in, which is nearly always one."""
        states, last = {(one.version, one.holds) for one in behind}, self._last
        updates = {since: self.kind.changes(self.topic_id, since) for since in dict(states)}
        renderings = {since: Rendering(one.parts or {}) for since, one in updates.items()}
        pushes = {}
        for since, held in states:
            known = held or (last.rendering if last and last.version == since else None)
            pushes[since, held] = _push_of(since, updates[since], known, renderings[since])
            self._last = pushes[since, held]
        return {watcher: pushes[watcher.version, watcher.holds] for watcher in behind}

    def _marks(
        self, watchers: list[Watcher], viewers: Mapping[Ticket, Viewer | None], version: int
    ) -> dict[Watcher, Mark]:
        due = {
            watcher: viewer
            for watcher in watchers
            if (viewer := viewers.get(watcher.ticket)) and watcher.needs_marking(viewer, version)
        }
        if not (due and self.kind.marks):
            return dict.fromkeys(due, Mark(str(version)))
        return dict(zip(due, self.kind.marks(self.topic_id, list(due.values())), strict=True))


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

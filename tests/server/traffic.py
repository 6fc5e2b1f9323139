"""Readers and writers who carry on, as browsers do, whatever happens to the server."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, WebSocketException

from tests.mirror import Mirror, slots_of
from tests.pages import soup
from tests.peers import eventually


def next_update(socket):
    for _ in range(4):
        if "data-heartbeat" not in (frame := socket.recv(timeout=15)):
            return frame
    pytest.fail("Only heartbeats came.")


def frames_until_closed(socket):
    frames = []
    with pytest.raises(ConnectionClosed) as closed:
        frames.extend(socket.recv(timeout=15) for _ in range(4))
    return "".join(frames), closed.value.rcvd.code


def watching(socket):
    """The count in the next heartbeat."""
    while "data-heartbeat" not in (frame := socket.recv(timeout=30)):
        pass
    return int(soup(frame).div["data-watching"])


def all_actions(person, game):
    path, actions = f"{game.rstrip('/')}.json", []
    while path:
        page = person.get(path).json()
        actions, path = page["actions"] + actions, page["earlier"]
    return actions


class Traffic:
    """Writers who post to one game without pause, and readers who keep its page open.

    When it ends, the game must hold each acknowledged post once and nothing else, and each open
    page must equal a fresh load.
    """

    def __init__(self, game, writers, readers, pause=0.1, before=()):
        self.game, self.writers, self.pause = game, writers, pause
        self.mirrors = [Mirror(reader, game) for reader in readers]
        self.acknowledged, self.statuses, self.resent = list(before), set(), 0
        self.stop_writing, self.stop_reading = threading.Event(), threading.Event()

    def __enter__(self):
        self.pool = ThreadPoolExecutor(len(self.writers) + len(self.mirrors))
        self.writing = [self.pool.submit(self._write, writer) for writer in self.writers]
        self.reading = [self.pool.submit(self._read, mirror) for mirror in self.mirrors]
        return self

    def __exit__(self, error, *details):
        self.stop_writing.set()
        try:
            if not error:
                self._settle()
        finally:
            self.stop_reading.set()
            self.pool.shutdown()
        if not error:
            self._check()

    def flows(self, posts=3):
        """Waits for so many more posts, and for every open page to show them."""
        wanted = len(self.acknowledged) + posts
        eventually(lambda: len(self.acknowledged) >= wanted)
        eventually(lambda: all(mirror.version > wanted for mirror in self.mirrors))

    def _write(self, writer):
        for number in count():
            if self.stop_writing.wait(self.pause):
                return
            text = f"{writer.name} {number}."
            if self._send(writer, text=text, focus="Anselm", key=text) == 302:
                self.acknowledged.append(text)

    def _send(self, writer, **fields):
        """Sends it again, under the same key, until the site gives a verdict."""
        while not self.stop_reading.is_set():
            try:
                status = writer.post(f"{self.game}actions/", **fields).status_code
                self.statuses.add(status)
                if status not in (502, 503):
                    return status
            except httpx.TransportError:
                pass
            self.resent += 1
            time.sleep(0.2)
        return None

    def _read(self, mirror):
        while not self.stop_reading.is_set():
            try:
                with mirror.client.socket(self.game, since=mirror.version) as socket:
                    self._follow(mirror, socket)
            except (OSError, EOFError, WebSocketException, httpx.TransportError):
                time.sleep(0.2)

    def _follow(self, mirror, socket):
        while not self.stop_reading.is_set():
            try:
                frame = socket.recv(timeout=0.2)
            except TimeoutError:
                continue
            if "data-redraw" in frame:
                mirror.page = mirror.load()
            elif "data-heartbeat" not in frame:
                mirror.apply(frame)

    def _settle(self):
        for writing in self.writing:
            writing.result(timeout=120)
        version = self.writers[0].json(self.game)["version"]
        eventually(
            lambda: (
                all(mirror.version == version for mirror in self.mirrors)
                or any(reading.done() for reading in self.reading)
            )
        )

    def _check(self):
        for reading in self.reading:
            reading.result()
        actions = all_actions(self.writers[0], self.game)
        assert sorted(action["text"] for action in actions) == sorted(self.acknowledged)
        assert [action["number"] for action in actions] == list(range(1, len(actions) + 1))
        assert 500 not in self.statuses
        for mirror in self.mirrors:
            # A page that has stayed open holds older posts than the 50 that a fresh one has.
            fresh = mirror.load()
            for post in mirror.page.select("[data-position]"):
                if fresh.find(id=post["id"]):
                    break
                post.decompose()
            assert slots_of(mirror.page) == slots_of(fresh)

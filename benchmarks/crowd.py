"""Thousands of spectators in a process of their own, on raw sockets so that they cost little."""

import multiprocessing
import selectors
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

PATIENCE_SECONDS = 180
_TEXT, _PING, _PONG = 1, 9, 10


class Crowd:
    """`at_once` is how many may be connecting at a time. `cookies` are one for each, if any."""

    def __init__(
        self, port: int, path: str, size: int, at_once: int = 40, cookies: Sequence[str] = ()
    ) -> None:
        self._pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("fork").Process(
            target=lambda: _Gallery(far_end, port, path, size, at_once, iter(cookies)).run(),
            daemon=True,
        )

    def __enter__(self) -> "Crowd":
        self._process.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.join()

    def connect(self) -> None:
        self._pipe.send(True)
        self._answer()

    def look_for(self, marker: str) -> None:
        self._pipe.send(marker.encode())
        self._answer()

    def has_seen(self) -> bool:
        return self._pipe.poll()

    def last_sight(self) -> tuple[float, str]:
        """When the last of them had the marker, on the monotonic clock, and the frame it was in."""
        moment, frame = self._answer()
        return moment, frame.decode()

    def start_connecting(self) -> None:
        self._pipe.send(False)

    def _answer(self) -> Any:
        if not self._pipe.poll(PATIENCE_SECONDS):
            raise TimeoutError("The crowd is still waiting.")
        return self._pipe.recv()


class _Spectator(socket.socket):
    unread = b""
    is_in = False
    has_seen = b""

    def say(self, opcode: int, payload: bytes) -> None:
        self.send(bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload)

    def next_frame(self) -> tuple[int, bytes] | None:
        data = self.unread
        if len(data) < 2:
            return None
        start = {126: 4, 127: 10}.get(data[1], 2)
        end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
        if len(data) < end:
            return None
        self.unread = data[end:]
        return data[0] & 0x0F, data[start:end]


class _Gallery:
    def __init__(
        self,
        pipe: Connection,
        port: int,
        path: str,
        size: int,
        at_once: int,
        cookies: Iterator[str],
    ) -> None:
        self.cookies = cookies
        self.pipe, self.port, self.size, self.at_once = pipe, port, size, at_once
        self.is_socket_io = path.startswith("/socket.io/")
        self.handshake = (
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: Upgrade\r\n"
            f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
        )
        self.selector = selectors.DefaultSelector()
        self.selector.register(pipe, selectors.EVENT_READ)
        self.dialled = self.inside = self.seen = 0
        self.marker, self.is_awaited = b"", False

    def run(self) -> None:
        while True:
            for key, events in self.selector.select():
                if not isinstance(one := key.fileobj, _Spectator):
                    self.obey(self.pipe.recv())
                elif events & selectors.EVENT_WRITE:
                    one.send(f"{self.handshake}Cookie: {next(self.cookies, '')}\r\n\r\n".encode())
                    self.selector.modify(one, selectors.EVENT_READ)
                else:
                    self.read(one)

    def obey(self, order: bytes | bool) -> None:
        if isinstance(order, bytes):
            self.marker, self.seen = order, 0
            self.pipe.send(None)
        else:
            self.is_awaited = order
            for _ in range(min(self.at_once, self.size)):
                self.dial()

    def dial(self) -> None:
        if self.dialled < self.size:
            self.dialled += 1
            (one := _Spectator()).setblocking(False)
            with suppress(BlockingIOError):
                one.connect(("127.0.0.1", self.port))
            self.selector.register(one, selectors.EVENT_WRITE)

    def read(self, one: _Spectator) -> None:
        if not (data := one.recv(1 << 16)):
            raise ConnectionError("The server dropped a spectator.")
        one.unread += data
        if not one.is_in:
            head, ended, rest = one.unread.partition(b"\r\n\r\n")
            if not ended:
                return
            if b" 101 " not in head:
                raise ConnectionError(head.decode())
            one.unread, one.is_in = rest, True
            self.inside += 1
            self.dial()
            if self.inside == self.size and self.is_awaited:
                self.pipe.send(None)
        while frame := one.next_frame():
            self.hear(one, *frame)

    def hear(self, one: _Spectator, opcode: int, payload: bytes) -> None:
        if opcode == _PING:
            one.say(_PONG, payload)
        elif self.is_socket_io and payload[:1] in (b"0", b"2"):
            # Engine.IO's greeting, which is answered by joining, and its ping.
            one.say(_TEXT, b"3" if payload == b"2" else b"40")
        elif one.has_seen != self.marker and self.marker in payload:
            one.has_seen = self.marker
            self.seen += 1
            if self.seen == self.size:
                self.pipe.send((time.monotonic(), payload))

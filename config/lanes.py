"""Each kind of costly request has a lane: one thread, and a short queue that visitors share fairly.

An answer is put aside as it is made, and sent from there. So a slow reader holds no thread.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.http import parse_cookie
from django.urls import Resolver404

from campaigns import limits
from campaigns.api.problems import PREFIX
from campaigns.costly import Cost
from campaigns.refusal import Refusal
from campaigns.views.errors import turned_away
from config.handler import route_of

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
PIECE_BYTES = 64 * 1024


def cost_of(path: str, method: str = "GET") -> Cost | None:
    try:
        cost: Cost | None = getattr(route_of(path).func, "cost", None)
    except Resolver404:
        return None
    return None if cost and cost.is_upload and method != "POST" else cost


class Places:
    """So many, of which one visitor may hold half."""

    def __init__(self, most: int) -> None:
        self.most, self.held = most, Counter[Hashable]()

    @contextmanager
    def taken_by(self, visitor: Hashable) -> Iterator[None]:
        if self.held[visitor] >= self.most // 2:
            raise Refusal("", HTTPStatus.TOO_MANY_REQUESTS)
        if self.held.total() >= self.most:
            raise Refusal("", HTTPStatus.SERVICE_UNAVAILABLE)
        self.held[visitor] += 1
        try:
            yield
        finally:
            self.held -= Counter([visitor])


class Lane:
    """An ASGI application."""

    def __init__(self, cost: Cost, django_application: Any) -> None:
        self.cost = cost
        self.serve: Any = WSGIMiddleware(django_application, workers=1)
        self.waiting, self.unfinished = Places(cost.places), Places(limits.UNFINISHED_ANSWERS)
        self.turn = asyncio.Lock()
        # A visitor's requests join the queue one by one, so that others get in between them.
        self.own_turns = WeakValueDictionary[Hashable, asyncio.Lock]()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        visitor = _visitor_in(scope)
        try:
            with scope.get("tiltyard.body") or nullcontext(), self.unfinished.taken_by(visitor):
                await self._answer(visitor, scope, receive, send)
        except Refusal as refusal:
            is_for_api = scope["path"].startswith(f"{PREFIX}/")
            for message in _refusal(self.cost, refusal.status, is_for_api):
                await send(message)

    async def _answer(
        self, visitor: Hashable, scope: Message, receive: Receive, send: Send
    ) -> None:
        request = asyncio.Queue[Message]()
        # It ends when the visitor hangs up.
        listening = asyncio.create_task(_listen(receive, request))
        start: Message = {}

        async def read() -> Message:
            if file := scope.get("tiltyard.body"):
                piece = file.read(PIECE_BYTES)
                return {"type": "http.request", "body": piece, "more_body": bool(piece)}
            return await request.get()

        async def put_aside(message: Message) -> None:
            if "status" in message:
                start.update(message)
            elif "failure" not in start:
                try:
                    body.write(message["body"])
                except OSError as error:
                    # To raise it here would leave the thread waiting for ever to send the rest.
                    start["failure"] = error

        try:
            with SpooledTemporaryFile(limits.ANSWER_BYTES_IN_MEMORY) as body:
                with self.waiting.taken_by(visitor):
                    async with self.own_turns.setdefault(visitor, asyncio.Lock()), self.turn:
                        if listening.done():
                            return
                        await self.serve(scope, read, put_aside)
                if "failure" in start:
                    raise start["failure"]
                await send(start)
                await _deliver(body, send, until=listening)
        finally:
            listening.cancel()


async def _listen(receive: Receive, request: asyncio.Queue[Message]) -> None:
    while (message := await receive())["type"] != "http.disconnect":
        request.put_nowait(message)


async def _deliver(body: IO[bytes], send: Send, until: asyncio.Task[None]) -> None:
    """`paced` asks our own server to return only once the reader has taken the piece."""
    body.seek(0)
    while not until.done() and (piece := body.read(PIECE_BYTES)):
        await send({"type": "http.response.body", "body": piece, "more_body": True, "paced": True})
        # This lets a hanging up be heard.
        await asyncio.sleep(0)
    await send({"type": "http.response.body"})


def _visitor_in(scope: Message) -> Hashable:
    """A token, a sign-in or an address. It only shares a lane out, so it is taken on trust."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    sign_in = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME)
    hops = [*headers.get(b"x-forwarded-for", "").split(","), (scope["client"] or [""])[0]]
    address = hops[-1 - settings.ALLAUTH_TRUSTED_PROXY_COUNT :][0].strip()
    return headers.get(b"authorization") or sign_in or address


@cache
def _refusal(cost: Cost, status: int, is_for_api: bool) -> list[Message]:
    response = turned_away(cost, status, as_json=is_for_api)
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    return [
        {"type": "http.response.start", "status": int(status), "headers": headers},
        {"type": "http.response.body", "body": response.content},
    ]

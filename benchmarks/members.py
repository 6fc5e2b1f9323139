"""A member with a live page open, who asks the server for just what its scripts would.

It follows live.js, socket.js, waiting.js and moves.js, and must change when they do. A page with
no `data-mark` is 0.1.0's, whose script fetches a member's own parts at every version.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from html import unescape
from random import Random
from typing import Any

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.servers import Server
from benchmarks.visits import CSRF_TOKEN, browser_headers, htmx_headers

FETCH_SECONDS = 15
SILENCE_SECONDS = 12
LONGEST_WAIT_SECONDS = 15
SETTLE_SECONDS = 1.5
IDLE_SECONDS = 60
_DATA = re.compile(r'data-([\w-]+)(?:="([^"]*)")?')
_SHEET = re.compile(r'hx-get="([^"]+)"')
_HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')


def _dataset(html: str, element_id: str = "") -> dict[str, str]:
    """The data attributes of that element, or else of the first."""
    start = html.index(f' id="{element_id}"') if element_id else 0
    tag = html[start : html.index(">", start)]
    return {name: unescape(value) for name, value in _DATA.findall(tag)}


class Member:
    def __init__(self, site: Server, session_key: str, page: str, chance: Random) -> None:
        self.site, self.page, self.chance = site, page, chance
        self.headers = browser_headers(session_key)
        self.http = httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{site.port}",
            headers=self.headers,
            timeout=None,
            transport=httpx.AsyncHTTPTransport(
                verify=False, limits=httpx.Limits(max_connections=6, keepalive_expiry=None)
            ),
        )
        self.requests = Counter[str]()
        # The addresses of the sheets that the page has offered so far.
        self.offers: set[str] = set()
        self.is_live = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._failures: list[BaseException] = []
        self._turn = asyncio.Lock()
        self._is_catch_up_queued = self._is_recount_due = False

    async def arrive(self) -> None:
        html = (await self.http.get(self.page)).raise_for_status().text
        self.root, self.counter = _dataset(html, "live"), _dataset(html, "waiting")["url"]
        self._adopt(html)
        self.has_marks, self.told_mark = "mark" in self.root, self.mark
        self._start(self._keep_open())
        await self.is_live.wait()

    def stay(self) -> None:
        """From now on, as if the page had been open for some time."""
        self.requests.clear()
        self._start(self._recount_now_and_then())

    async def leave(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.http.aclose()
        if self._failures:
            raise self._failures[0]

    async def open_sheet(self, path: str) -> dict[str, str]:
        """Returns its form's hidden fields."""
        self.requests["sheet"] += 1
        sheet = await self.http.get(path, headers=htmx_headers(self.site, self.page))
        fields = _HIDDEN.findall(sheet.text)
        return {name: unescape(value) for name, value in fields if name != "csrfmiddlewaretoken"}

    async def send(self, path: str, fields: dict[str, Any]) -> bool:
        """Returns whether it was in time. Any other refusal is the benchmark's own fault."""
        self.requests["move"] += 1
        answer = await self.http.post(path, data=fields, headers=htmx_headers(self.site, self.page))
        if answer.status_code not in (httpx.codes.NO_CONTENT, httpx.codes.CONFLICT):
            raise RuntimeError(f"{path} answered {answer.status_code}: {answer.text[:500]}")
        self._catch_up()
        return answer.is_success

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (failure := task.exception()):
            self._failures.append(failure)

    def _adopt(self, html: str) -> None:
        page = _dataset(html, "live")
        self.version = self.own_version = int(page["version"])
        self.standing, self.mark = page["standing"], page.get("mark")
        self._show(html)

    def _show(self, html: str) -> None:
        self.offers.update(_SHEET.findall(html))

    async def _keep_open(self) -> None:
        failures, has_dropped = 0, False
        while True:
            address = f"ws://127.0.0.1:{self.site.port}{self.root['socket']}?since={self.version}"
            opening = connect(
                f"{address}&watch=",
                additional_headers={"Cookie": self.headers["Cookie"]},
                open_timeout=SILENCE_SECONDS,
                close_timeout=0,
                ping_interval=None,
                max_size=None,
                proxy=None,
            )
            with suppress(OSError, WebSocketException):
                async with opening as socket:
                    self.is_live.set()
                    if has_dropped:
                        self._catch_up()
                    while True:
                        async with asyncio.timeout(SILENCE_SECONDS):
                            self._receive(str(await socket.recv()))
                        failures = 0
            await asyncio.sleep(
                min(LONGEST_WAIT_SECONDS, 2**failures) * self.chance.uniform(0.3, 1)
            )
            failures, has_dropped = failures + 1, True

    def _receive(self, frame: str) -> None:
        update = _dataset(frame)
        if "redraw" in update:
            self._start(self._in_turn(self._redraw))
            return
        to, since = int(update["to"]), int(update.get("from", update["to"]))
        follows = since == self.version if self.has_marks else since <= self.version
        if follows and to > self.version:
            self._show(frame)
            self.version = to
            if "data-redraws" in frame:
                self._start(self._in_turn(self._redraw))
        if self.has_marks:
            self.told_mark = update.get("mark") or self.told_mark
            self._start(self._in_turn(partial(self._check, update, frame)))
        elif to > self.version or self.own_version < self.version:
            self._catch_up()

    async def _check(self, update: dict[str, str], frame: str) -> None:
        to = int(update["to"])
        is_current = "heartbeat" in update and to >= self.own_version
        if is_current and update.get("mark"):
            self._show(frame)
        if to > self.version or (is_current and self.told_mark != self.mark):
            await self._fetch_changes()

    def _catch_up(self) -> None:
        async def catch_up() -> None:
            self._is_catch_up_queued = False
            await self._fetch_changes()

        if not self._is_catch_up_queued:
            self._is_catch_up_queued = True
            self._start(self._in_turn(catch_up))

    async def _in_turn(self, work: Any) -> None:
        async with self._turn:
            with suppress(TimeoutError, httpx.HTTPError):
                await work()

    async def _load(self, path: str) -> str:
        self.requests["fetch"] += 1
        async with asyncio.timeout(FETCH_SECONDS):
            answer = await self.http.get(path, headers={"HX-Request": "true"})
        return answer.raise_for_status().text

    async def _redraw(self) -> None:
        self._adopt(await self._load(self.page))

    async def _fetch_changes(self) -> None:
        if "changes" in self.root:
            html = await self._load(f"{self.root['changes']}?since={self.own_version}")
        elif self.has_marks:
            html = await self._load(f"{self.page}?since={self.version}")
        else:
            html = await self._load(self.page)
        update = _dataset(html, "live" if ' id="live"' in html else "")
        if "redraw" in update or update["standing"] != self.standing:
            return await self._redraw()
        self._show(html)
        self.own_version = int(update.get("to") or update["version"])
        self.version, self.mark = max(self.version, self.own_version), update.get("mark")
        return self._recount_soon()

    def _recount_soon(self) -> None:
        if not self._is_recount_due:
            self._is_recount_due = True
            self._start(self._recount())

    async def _recount(self) -> None:
        await asyncio.sleep(SETTLE_SECONDS)
        self._is_recount_due = False
        self.requests["recount"] += 1
        headers = {"HX-Request": "true", "X-CSRFToken": CSRF_TOKEN}
        with suppress(httpx.TransportError):
            await self.http.post(self.counter, data={"showing": self.page}, headers=headers)

    async def _recount_now_and_then(self) -> None:
        await asyncio.sleep(self.chance.uniform(0, IDLE_SECONDS))
        while True:
            self._recount_soon()
            await asyncio.sleep(IDLE_SECONDS)

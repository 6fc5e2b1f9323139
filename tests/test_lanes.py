"""The bounds on costly requests, with a stand-in for Django whose answers can be held back."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaigns.costly import Cost, downloading, searching, while_typing
from config.lanes import Lane, cost_of


@pytest.mark.parametrize(
    ("cost", "paths"),
    [
        (downloading, "/c/a/archive.json /c/a/chronicle.md /games/1/book/ /games/1/book.md"),
        (downloading, "/games/1/book.epub /tournaments/1/standings.csv /watch/a/standings.csv"),
        (searching, "/c/a/search/ /api/v1/c/a/search/"),
        (while_typing, "/games/1/count/ /c/a/characters/names/ /c/a/knights/names/"),
        (None, "/c/search/ /games/1/actions/ /api/v1/games/1/actions/ /c/a/archive/ /nowhere"),
    ],
)
def test_each_address_has_its_lane(cost, paths):
    assert {cost_of(path) for path in paths.split()} == {cost}


class Crowd:
    def __init__(self):
        self.may_answer, self.served = threading.Event(), []
        self.lane = Lane(Cost("searches", places=6, retry_seconds=2), self.serve)

    def serve(self, environ, start_response):
        self.may_answer.wait(30)
        self.served.append(environ["PATH_INFO"])
        start_response("200 OK", [])
        return [b"x" * 100_000] * 3

    async def ask(self, who, path, *, hangs_up=False, reads=True):
        """Returns once the request has its place, with a task that gives what it was sent."""
        inbox, sent = asyncio.Queue(), []
        inbox.put_nowait({"type": "http.request"})
        if hangs_up:
            inbox.put_nowait({"type": "http.disconnect"})
        scope = {"type": "http", "method": "GET", "path": path, "query_string": b""}
        scope |= {"http_version": "1.1", "client": [who, 1], "headers": []}

        async def send(message):
            sent.append(message)
            if not reads:
                await asyncio.Event().wait()

        async def answer():
            await self.lane(scope, inbox.get, send)
            body = b"".join(message.get("body", b"") for message in sent)
            return sent and (sent[0]["status"], dict(sent[0]["headers"]), body)

        task = asyncio.create_task(answer())
        await asyncio.sleep(0)
        return task


def test_a_lane_is_shared_fairly_and_refuses_past_its_bound_without_waiting():
    async def scene():
        crowd = Crowd()
        stalled = await crowd.ask("a", "/a1", reads=False)
        taken = [await crowd.ask("a", "/a2"), await crowd.ask("a", "/a3")]
        status, headers, page = await (await crowd.ask("a", "/a4"))
        assert (status, headers[b"Retry-After"], headers[b"HX-Reswap"]) == (429, b"2", b"none")
        assert b"You have too many searches under way" in page

        abandoned = await crowd.ask("b", "/b", hangs_up=True)
        taken += [await crowd.ask("c", "/c"), await crowd.ask("d", "/d")]
        status, headers, problem = await (await crowd.ask("e", "/api/v1/e"))
        assert (status, headers[b"Retry-After"], json.loads(problem)["code"]) == (503, b"2", "busy")

        crowd.may_answer.set()
        answers = await asyncio.gather(*taken, abandoned)
        assert answers == [(200, {}, b"x" * 300_000)] * 4 + [[]]
        assert crowd.served == ["/a1", "/c", "/d", "/a2", "/a3"]
        assert not stalled.done()
        assert (await (await crowd.ask("e", "/e")))[0] == 200

    # In a thread, since a browser's driver may be running a loop in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, asyncio.wait_for(scene(), 60)).result()

"""Crowds: how soon a move reaches them, and how soon they are back."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from random import Random
from statistics import median

from django.conf import settings

from benchmarks import servers, visits
from benchmarks.builds import Build, Scene, this_checkout
from benchmarks.crowd import Crowd
from benchmarks.measuring import Figure, against, beside, medians, ms
from benchmarks.servers import Server
from benchmarks.stories import prose

RUNS = 15
# One of its pushes to 5,000 takes half a minute.
TEXTBOOK_RUNS = 3
RESTARTS = 3
CROWD = 5000
# Longer than a room waits between pushes.
REST_SECONDS = 0.3
_SOCKET_IO = "/socket.io/?EIO=4&transport=websocket"


class Thread:
    """A game whose players take turns to post, as the rules demand."""

    def __init__(self, scene: Scene) -> None:
        self.path, self._players = scene["path"], cycle(scene["players"])
        self.marker = self.frame = ""

    def socket(self, site: Server) -> str:
        version = site.client().get(f"{self.path.rstrip('/')}.json").json()["version"]
        return f"/ws{self.path}?since={version}"

    def post(self, site: Server, marker: str = "") -> float:
        text, actions = f"{prose(Random(0))} {marker or uuid.uuid4().hex}", f"{self.path}actions/"
        player = next(self._players)
        return visits.move(site, player, self.path, actions, text=text, focus="Anselm").seconds

    def push(self, site: Server, crowd: Crowd) -> float:
        self.marker = uuid.uuid4().hex
        crowd.look_for(self.marker)
        time.sleep(REST_SECONDS)
        start = time.monotonic()
        self.post(site, self.marker)
        end, self.frame = crowd.last_sight()
        return end - start

    def echo(self, baseline: Server, crowd: Crowd) -> float:
        """A baseline sends the very frame that the last push made."""
        marker, client = uuid.uuid4().hex, baseline.client()
        crowd.look_for(marker)
        time.sleep(REST_SECONDS)
        start = time.monotonic()
        client.post("/", content=self.frame.replace(self.marker, marker))
        return crowd.last_sight()[0] - start


def gather(stack: ExitStack, server: Server, size: int, path: str = "/") -> Crowd:
    crowd = stack.enter_context(Crowd(server.port, path, size))
    crowd.connect()
    return crowd


def fan_out(builds: list[Build]) -> Iterator[Figure]:
    sizes = CROWD // 5, CROWD
    staged = [one.stage(*(("thread", f"fan-out-{size}", 100) for size in sizes)) for one in builds]
    for size, *scenes in zip(sizes, *staged, strict=True):
        with ExitStack() as stack:
            yield from _fan_out(stack, size, builds, [Thread(scene) for scene in scenes])


def _fan_out(
    stack: ExitStack, size: int, builds: list[Build], threads: list[Thread]
) -> Iterator[Figure]:
    rivals: dict[str, Callable[[], float]] = {}
    for build, thread in zip(builds, threads, strict=True):
        site = stack.enter_context(build.serve())
        crowd = gather(stack, site, size, thread.socket(site))
        rivals[build.name] = partial(thread.push, site, crowd)
    baselines = {"bare ASGI": (servers.baseline("bare"), "/")}
    if servers.has_socket_io():
        baselines["socket.io"] = servers.socket_io(), _SOCKET_IO
    for name, (serving, path) in baselines.items():
        server = stack.enter_context(serving)
        rivals[name] = partial(threads[0].echo, server, gather(stack, server, size, path))
    took = medians(RUNS, rivals)
    shown = [
        f"{ms(took[build.name])} ({len(thread.frame) / 1000:.1f} KB)"
        for build, thread in zip(builds, threads, strict=True)
    ]
    yield beside(f"A post, until the last of {size:,} spectators has it", builds, shown)
    for name in baselines:
        ratio = took[builds[0].name] / took[name]
        figure = Figure("The same", shown[0], f"{ms(took[name])} for {name}, with no post")
        if (name, size) == ("socket.io", CROWD):
            figure = figure._replace(target=f"at most 1.25×: {ratio:.2f}×", is_met=ratio <= 1.25)
        yield figure


def consumers() -> Iterator[Figure]:
    layers = {"in memory": ""} | ({"on Redis": settings.REDIS_URL} if settings.REDIS_URL else {})
    thread = Thread(*this_checkout().stage(("thread", "consumers", 100)))
    with ExitStack() as stack:
        site = stack.enter_context(servers.tiltyard())
        ours = partial(thread.push, site, gather(stack, site, CROWD, thread.socket(site)))
        for layer, redis in layers.items():
            textbook = stack.enter_context(servers.baseline("textbook", TILTYARD_REDIS_URL=redis))
            rival = partial(thread.echo, textbook, gather(stack, textbook, CROWD))
            took = medians(TEXTBOOK_RUNS, {"ours": ours, "textbook": rival})
            ratio = took["textbook"] / took["ours"]
            yield Figure(
                f"A post, until the last of {CROWD:,} spectators has it",
                ms(took["ours"]),
                f"{ms(took['textbook'])} for a textbook consumer {layer}",
                *(("", None) if redis else (f"20× faster: {ratio:.0f}×", ratio >= 20)),
            )


def _restart(build: Build, thread: Thread) -> tuple[float, float]:
    """How long the crowd took to catch up, and the slowest post meanwhile."""
    marker, posts = uuid.uuid4().hex, list[float]()
    with build.serve() as site:
        path = thread.socket(site)
        thread.post(site, marker)
    start = time.monotonic()
    with build.serve() as site, Crowd(site.port, path, CROWD, at_once=CROWD) as crowd:
        crowd.look_for(marker)
        crowd.start_connecting()
        # The first post dials once the crowd has, or it might slip in ahead.
        time.sleep(0.1)
        while not posts or (not crowd.has_seen() and time.monotonic() < start + 60):
            posts.append(thread.post(site))
            time.sleep(0.5)
        return crowd.last_sight()[0] - start, max(posts)


def reconnection(builds: list[Build]) -> Iterator[Figure]:
    """Worse than life: browsers spread their retries, but these all dial in the same instant."""
    threads = [Thread(*build.stage(("thread", "reconnection", 100))) for build in builds]
    rounds = [list(map(_restart, builds, threads)) for _ in range(RESTARTS)]
    by_build = list(zip(*rounds, strict=True))
    waits = [median(wait for wait, _ in runs) for runs in by_build]
    posts = [median(post for _, post in runs) for runs in by_build]
    caught_up = f"From a kill, until {CROWD:,} spectators have caught up"
    figure = beside(caught_up, builds, [f"{wait:.1f} s" for wait in waits])
    yield figure._replace(target="at most 30 s", is_met=waits[0] <= 30)
    yield against("The slowest post meanwhile", builds, posts, list(map(ms, posts)), 1 / 4)

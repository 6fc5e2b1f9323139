"""Crowds: how soon a move reaches them, how soon they are back, and what they weigh."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from random import Random

from django.conf import settings

from benchmarks import servers
from benchmarks.crowd import Crowd
from benchmarks.measuring import Figure, medians, ms, seconds
from benchmarks.servers import Players, Server
from benchmarks.stories import add_campaign, prose

RUNS = 15
# One of its pushes to 5,000 takes half a minute.
TEXTBOOK_RUNS = 3
CROWD = 5000
_SOCKET_IO = "/socket.io/?EIO=4&transport=websocket"


def _text() -> tuple[str, str]:
    """An action, and the word that marks it."""
    marker = uuid.uuid4().hex
    return f"{prose(Random(0))} {marker}", marker


def _socket_of(site: Server, game: str) -> str:
    return f"/ws{game}?since={site.client().get(game.rstrip('/') + '.json').json()['version']}"


class _Race:
    """Tiltyard's turn comes first, and each rival then sends the very frame that it made."""

    def __init__(self, players: Players, game: str) -> None:
        self.players, self.game = players, game
        self.marker = self.frame = ""

    def ours(self, crowd: Crowd) -> float:
        text, self.marker = _text()
        crowd.look_for(self.marker)
        start = time.monotonic()
        self.players.act(self.game, text)
        end, self.frame = crowd.last_sight()
        return end - start

    def rival(self, server: Server, crowd: Crowd) -> float:
        marker, client = uuid.uuid4().hex, server.client()
        crowd.look_for(marker)
        start = time.monotonic()
        client.post("/", content=self.frame.replace(self.marker, marker))
        return crowd.last_sight()[0] - start


def fan_out() -> Iterator[Figure]:
    for size in (1000, CROWD):
        game, unwatched = add_campaign(f"fan-out-{size}", 100, 100)
        with ExitStack() as stack:
            yield from _fan_out(stack, size, game, unwatched)


def _fan_out(stack: ExitStack, size: int, game: str, unwatched: str) -> Iterator[Figure]:
    def gather(server: Server, path: str = "/") -> Crowd:
        crowd = stack.enter_context(Crowd(server.port, path, size))
        crowd.connect()
        return crowd

    site = stack.enter_context(servers.tiltyard())
    race = _Race(players := Players(site), game)
    bare = stack.enter_context(servers.baseline("bare"))
    ours = partial(race.ours, gather(site, _socket_of(site, game)))
    rivals: dict[str, Callable[[], float]] = {
        "ours": ours,
        "post": lambda: seconds(lambda: players.act(unwatched, _text()[0])),
        "bare": partial(race.rival, bare, gather(bare)),
    }
    if servers.has_socket_io():
        node = stack.enter_context(servers.socket_io())
        rivals["node"] = partial(race.rival, node, gather(node, _SOCKET_IO))
    took = medians(RUNS, rivals)
    ratio = took["ours"] / (took["post"] + took["bare"])
    yield Figure(
        f"A post, until the last of {size:,} spectators has its {len(race.frame) / 1000:.1f} KB",
        ms(took["ours"]),
        f"{ms(took['post'])} for a post + {ms(took['bare'])} for bare ASGI",
        f"at most 1.5×: {ratio:.2f}×",
        ratio <= 1.5,
    )
    if "node" in took:
        yield Figure(
            "The same", ms(took["ours"]), f"{ms(took['node'])} for socket.io, with no post"
        )

    layers = {"in memory": ""} | ({"on Redis": settings.REDIS_URL} if settings.REDIS_URL else {})
    for layer, redis in layers.items():
        textbook = stack.enter_context(servers.baseline("textbook", TILTYARD_REDIS_URL=redis))
        rival = partial(race.rival, textbook, gather(textbook))
        took = medians(TEXTBOOK_RUNS, {"ours": ours, "textbook": rival})
        ratio = took["textbook"] / took["ours"]
        has_target = size == CROWD and not redis
        yield Figure(
            "The same",
            ms(took["ours"]),
            f"{ms(took['textbook'])} for a textbook consumer {layer}",
            *((f"20× faster: {ratio:.0f}×", ratio >= 20) if has_target else ("", None)),
        )


def reconnection() -> Iterator[Figure]:
    """Worse than life: browsers spread their retries, but these all dial in the same instant."""
    [game] = add_campaign("reconnection", 100)
    waits, posts = [], []
    players: Players | None = None
    for _ in range(3):
        with servers.tiltyard() as before:
            path, (text, marker) = _socket_of(before, game), _text()
            players = players or Players(before)
            players.move_to(before)
            players.act(game, text)
        start = time.monotonic()
        with servers.tiltyard() as site, Crowd(site.port, path, CROWD, at_once=CROWD) as crowd:
            players.move_to(site)
            crowd.look_for(marker)
            crowd.start_connecting()
            while not crowd.has_seen() and time.monotonic() < start + 60:
                posts.append(seconds(partial(players.act, game, _text()[0])))
                time.sleep(0.5)
            waits.append(crowd.last_sight()[0] - start)
    wait = sorted(waits)[1]
    yield Figure(
        f"From a kill, until {CROWD:,} spectators have caught up",
        f"{wait:.1f} s",
        target="at most 30 s",
        is_met=wait <= 30,
    )
    yield Figure(f"The slowest of {len(posts)} posts made meanwhile", ms(max(posts)))


def memory() -> Iterator[Figure]:
    [game] = add_campaign("memory", 100)
    with servers.tiltyard() as site, servers.baseline("bare") as bare:
        race = _Race(players := Players(site), game)
        for _ in range(20):
            players.reader.get(game)
        idle = site.memory(), bare.memory()
        with (
            Crowd(site.port, _socket_of(site, game), CROWD) as ours,
            Crowd(bare.port, "/", CROWD) as theirs,
        ):
            ours.connect()
            theirs.connect()
            for _ in range(5):
                race.ours(ours)
                race.rival(bare, theirs)
            each = (site.memory() - idle[0]) / CROWD, (bare.memory() - idle[1]) / CROWD
    yield Figure(
        "Memory when idle",
        f"{idle[0] / 1e6:.0f} MB",
        f"{idle[1] / 1e6:.0f} MB for bare ASGI",
        "at most 150 MB",
        idle[0] <= 150e6,
    )
    yield Figure(
        "Memory for each socket",
        f"{each[0] / 1000:.1f} KB",
        f"{each[1] / 1000:.1f} KB for bare ASGI",
        "at most 30 KB",
        each[0] <= 30_000,
    )

"""A campaign of ten times the usual size: what its pages cost, and whether it can hog the site."""

import socket
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache, partial
from random import Random
from statistics import median

import httpx
from django.core.management import call_command

from benchmarks import servers
from benchmarks.large_campaign import Large, add_large_campaign
from benchmarks.measuring import Figure, ms, seconds
from benchmarks.servers import Players, Server
from benchmarks.stories import add_campaign, prose
from benchmarks.walking import WHOLE, Cost, more_queries, walk

SHOWN = 12
FLOOD = 40


@cache
def _large() -> Large:
    return add_large_campaign("large", 10)


def growth() -> Iterator[Figure]:
    call_command("collectstatic", interactive=False, verbosity=0)
    usual, large = add_large_campaign("usual", 1, round_robin=8), _large()
    few, many = (walk(one, one.gm, runs=3) for one in (usual, large))
    growing = list(more_queries(few, many))
    yield Figure(
        f"Of {len(many)} addresses, those with more queries at ten times the size",
        ", ".join(growing) or "none",
        target="none",
        is_met=not growing,
    )
    paged = [route for route in many if not WHOLE.search(route)]
    slowest = sorted(paged, key=lambda route: -many[route].seconds)[:SHOWN]
    heaviest = sorted(paged, key=lambda route: -many[route].bytes)[:SHOWN]
    for route in dict.fromkeys([*slowest, *heaviest, *filter(WHOLE.search, many)]):
        yield Figure(f"`{route}`", _worded(many[route]), f"{_worded(few[route])} at the usual size")


def hogging() -> Iterator[Figure]:
    slug, chance = _large().campaign.slug, Random(0)
    [game] = add_campaign("bystanders", 100)
    with servers.tiltyard() as site, ThreadPoolExecutor(FLOOD) as pool:
        players, gm = Players(site), Players(site, (slug, f"{slug}-player-1")).reader

        def post() -> float:
            return seconds(partial(players.act, game, prose(chance)))

        idle = median(post() for _ in range(9))
        before, archive = site.peak_memory(), f"/c/{slug}/archive.json"
        sizes = list(pool.map(lambda _: len(gm.get(archive).raise_for_status().content), range(4)))
        yield Figure(
            f"Peak memory, for four archives of {sizes[0] / 1e6:.0f} MB at once",
            f"{site.peak_memory() / 1e6:.0f} MB",
            f"{before / 1e6:.0f} MB before",
        )
        with ExitStack() as closing:
            stalled = [closing.enter_context(_stall(site, gm, archive)) for _ in range(4)]
            for one in stalled:
                one.recv(1)
            slowest = max(post() for _ in range(9))
            yield Figure(
                "The same, for four that nobody reads, and the slowest post meanwhile",
                f"{site.peak_memory() / 1e6:.0f} MB, {ms(slowest)}",
                f"{ms(idle)} when idle",
            )
        chronicle, search = f"/c/{slug}/chronicle.md", f"/c/{slug}/search/?q=the"
        for what, path, crowd, patience in [
            ("downloads of the chronicle", chronicle, 4, 120),
            ("downloads of the chronicle", chronicle, FLOOD, 120),
            ("searches", search, FLOOD, 120),
            ("abandoned downloads of the chronicle", chronicle, 4, 0.2),
        ]:
            clients = [site.client() for _ in range(crowd)]
            asked = [pool.submit(_status, one, path, patience) for one in clients]
            posts = [post() for _ in range(9)]
            statuses = Counter(one.result() for one in asked)
            answers = ", ".join(f"{count} × {status}" for status, count in sorted(statuses.items()))
            yield Figure(
                f"The slowest post, during {crowd} signed-out {what}",
                f"{ms(max(posts))} ({answers})",
                f"{ms(idle)} when idle",
                "under a second",
                max(posts) < 1,
            )


def _worded(cost: Cost) -> str:
    return f"{ms(cost.seconds)}, {cost.bytes / 1000:,.0f} KB, {cost.queries} queries"


def _stall(site: Server, client: httpx.Client, path: str) -> socket.socket:
    connection = socket.create_connection(("127.0.0.1", site.port), timeout=120)
    cookie = f"sessionid={client.cookies['sessionid']}"
    connection.sendall(
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode()
    )
    return connection


def _status(client: httpx.Client, path: str, patience: float) -> str:
    with client, suppress(httpx.TimeoutException):
        return str(client.get(path, timeout=patience).status_code)
    return "abandoned"

"""Pages: whether length slows them, how many can be served, and what they weigh."""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from urllib.parse import urljoin

import httpx
from django.db import connection

from benchmarks import servers
from benchmarks.measuring import Figure, medians, ms, seconds
from benchmarks.servers import Players, Server
from benchmarks.stories import add_campaign, prose

RUNS = 31
READERS = 8
BURST_SECONDS = 2
_SIZE_QUERIES = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}
_LINKED = re.compile(r"""<(?:link|script|img)\b[^>]*\b(?:href|src)="([^"]+)\"""")
_IMPORTED = re.compile(r"""(?:\bfrom|\bimport|url\()\s*["']([^"']+\.\w+)["']""")


def _load(client: httpx.Client, path: str) -> Callable[[], float]:
    return lambda: seconds(lambda: client.get(path).raise_for_status())


def length() -> Iterator[Figure]:
    # Each game has players of its own, or a cost that follows a player would fall on both.
    newcomers = ("jehan", "isaut")
    [short], [long] = add_campaign("short", 100, players=newcomers), add_campaign("long", 10_000)
    chance = Random(0)
    with servers.tiltyard() as site:
        players = {short: Players(site, newcomers), long: Players(site)}

        def post(game: str) -> float:
            return seconds(partial(players[game].act, game, prose(chance)))

        def read(game: str) -> float:
            return _load(players[game].reader, f"{game}?at=end")()

        for what, measure in {"The thread page": read, "Posting": post}.items():
            took = medians(RUNS, {game: partial(measure, game) for game in (short, long)})
            ratio = took[long] / took[short]
            yield Figure(
                f"{what}, at 10,000 actions",
                ms(took[long]),
                f"{ms(took[short])} at 100",
                f"at most 1.5×: {ratio:.2f}×",
                ratio <= 1.5,
            )


def search() -> Iterator[Figure]:
    game, *_ = add_campaign("search", *[10_000] * 10)
    with servers.tiltyard() as site:
        load = partial(_load, Players(site).reader)
        words = {"a common word": "the", "a word that is nowhere": "zebra"}
        searches = {what: load(f"/c/search/search/?q={word}") for what, word in words.items()}
        took = medians(9, {"thread": load(f"{game}?at=end"), **searches})
    for what in words:
        ratio = took[what] / took["thread"]
        yield Figure(
            f"Searching 100,000 posts for {what}",
            ms(took[what]),
            f"{ms(took['thread'])} for the thread page",
            f"under 20×: {ratio:.1f}×",
            ratio < 20,
        )


def book() -> Iterator[Figure]:
    short, long = add_campaign("book", 1000, 10_000)
    with servers.tiltyard() as site:
        for form, path in {"page": "book/", "Markdown": "book.md", "EPUB": "book.epub"}.items():
            took = medians(3, {game: _load(site.client(), game + path) for game in (short, long)})
            ratio = took[long] / took[short]
            yield Figure(
                f"The book of 10,000 actions: {form}",
                ms(took[long]),
                f"{ms(took[short])} for 1,000",
                f"linear, within 15×: {ratio:.1f}×",
                ratio <= 15,
            )


def throughput() -> Iterator[Figure]:
    [game] = add_campaign("throughput", 100)

    def rate(server: Server, cookies: dict[str, str]) -> float:
        def read(client: httpx.Client) -> int:
            pages, client.cookies = 0, httpx.Cookies(cookies)
            while time.monotonic() < start + BURST_SECONDS:
                client.get(game).raise_for_status()
                pages += 1
            return pages

        clients = [server.client() for _ in range(READERS)]
        start = time.monotonic()
        with ThreadPoolExecutor(READERS) as pool:
            return sum(pool.map(read, clients)) / (time.monotonic() - start)

    with servers.tiltyard() as site, servers.baseline("stock") as stock:
        signed_in = {"sessionid": Players(site).reader.cookies["sessionid"]}
        for who, cookies in {"signed-out readers": {}, "players": signed_in}.items():
            rivals = {"ours": partial(rate, site, cookies), "stock": partial(rate, stock, cookies)}
            rates = medians(7, rivals)
            yield Figure(
                f"Thread pages a second, to {READERS} {who}",
                f"{rates['ours']:.0f}",
                f"{rates['stock']:.0f} for Django's ASGI handler",
                "ahead",
                rates["ours"] > rates["stock"],
            )


def storage() -> Iterator[Figure]:
    def size() -> int:
        with connection.cursor() as cursor:
            cursor.execute(_SIZE_QUERIES[connection.vendor])
            return int(cursor.fetchone()[0])

    before = size()
    add_campaign("storage", 10_000)
    yield Figure("Disk for each action, with its indexes", f"{(size() - before) / 1e7:.1f} KB")


def weight() -> Iterator[Figure]:
    [game] = add_campaign("weight", 100)
    with servers.tiltyard() as site:
        client = Players(site).reader
        home = str(client.base_url)
        found, sent = [urljoin(home, game)], 0
        for url in found:
            if url.startswith(home) and not url.endswith(".woff2"):
                answer = client.get(url).raise_for_status()
                sent += answer.num_bytes_downloaded
                links = (_LINKED if url == found[0] else _IMPORTED).findall(answer.text)
                found += sorted({urljoin(url, link) for link in links} - set(found))
    foreign = sum(not url.startswith(home) for url in found)
    yield Figure(
        "A player's first load of a thread, compressed, fonts aside",
        f"{sent / 1000:.0f} KB, and {foreign} files from other hosts",
        target="under 120 KB, and none",
        is_met=sent < 120_000 and not foreign,
    )

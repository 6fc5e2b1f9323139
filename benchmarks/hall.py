"""A whole hall bets on one joust, from one address, each guest with a socket open."""

import asyncio
import time
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

from benchmarks import visits
from benchmarks.builds import this_checkout
from benchmarks.crowd import Crowd
from benchmarks.measuring import Figure, ms
from benchmarks.servers import Server
from joust.models import Joust, Stands, Tournament
from joust.models.stands import USUAL_WAIT

GUESTS = 2000
PACE = 3
# The clock looks for due work four times a second.
LATE_SECONDS = 0.5
# drama.js holds a result back for as long.
CHARGE_SECONDS = 1


def _cookies(guest: int) -> str:
    return f"guest=secret-{guest}; csrftoken={visits.CSRF_TOKEN}"


async def _ask(site: Server, guest: int, path: str, **fields: object) -> tuple[int, float]:
    """On a new connection, as a phone's script sends it. It gives the status, and the seconds."""
    start, body = time.monotonic(), urlencode(fields)
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(
        f"{'POST' if fields else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\n"
        f"Cookie: {_cookies(guest)}\r\nX-CSRFToken: {visits.CSRF_TOKEN}\r\nHX-Request: true\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nAccept-Encoding: gzip\r\n"
        f"Connection: close\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    answer = await asyncio.wait_for(reader.read(), 60)
    writer.close()
    return int(answer.split()[1]), time.monotonic() - start


async def _seat(site: Server, path: str, guests: range) -> None:
    for guest in guests:
        await _ask(site, guest, path, nickname=f"Guest number {guest}")
        await _ask(site, guest, path)


async def _bet(site: Server, path: str, joust_id: int, window: float) -> list[tuple[int, float]]:
    chance, start = Random(0), time.monotonic()

    async def bet(guest: int, pause: float) -> tuple[int, float]:
        await asyncio.sleep(start + pause - time.monotonic())
        chosen = {"side": chance.randrange(2), "stake": chance.choice([5, 20, 50, 100])}
        return await _ask(site, guest, f"{path}bets/", joust=joust_id, key=guest, **chosen)

    return await asyncio.gather(*(bet(one, chance.uniform(0, window)) for one in range(GUESTS)))


def _moments_of(joust_id: int) -> list[float]:
    """When it was dealt, and when each pass was first seen, on the wall clock."""
    rows, moments = Joust.objects.filter(pk=joust_id).exclude(dealt_at=None), list[float]()
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        for dealt_at, ended_at, passes in rows.values_list("dealt_at", "ended_at", "passes"):
            moments = moments or [dealt_at.timestamp() if dealt_at else 0]
            moments += [time.time()] * (len(passes) + 1 - len(moments))
            if ended_at:
                return [*moments[:-1], ended_at.timestamp()]
        time.sleep(0.02)
    raise TimeoutError("The joust did not end.")


def hall() -> Iterator[Figure]:
    build = this_checkout()
    [scene] = build.stage(("tournament", "hall", 32, 1))
    page, joust_id = scene["path"], scene["jousts"][0]
    with build.serve() as site:
        visits.move(site, scene["gm"], page, f"{page}stands/", on=1)
        stands = Stands.objects.get(tournament__jousts=joust_id)
        asyncio.run(_seat(site, stands.path, range(20)))
        idle, start = site.memory(), time.monotonic()
        asyncio.run(_seat(site, stands.path, range(20, GUESTS)))
        seating = (time.monotonic() - start) / (GUESTS - 20)
        address = f"/ws/stands/{stands.tournament_id}/?watch={stands.code}"
        with Crowd(site.port, address, GUESTS, cookies=[*map(_cookies, range(GUESTS))]) as crowd:
            crowd.connect()
            crowd.look_for('"status">You ')
            visits.move(site, scene["gm"], page, f"{page}pace/", pace=PACE)
            due_at = Tournament.objects.get(pk=stands.tournament_id).due_at
            assert due_at
            worked, window = site.work(), due_at.timestamp() - time.time() - 0.1
            answers = asyncio.run(_bet(site, stands.path, joust_id, window))
            load = (site.work() - worked) / USUAL_WAIT
            moments = _moments_of(joust_id)
            seen_at = crowd.last_sight()[0] + time.time() - time.monotonic()
            each = (site.memory() - idle) / GUESTS
    build.stage(["halt"])

    refused, times = sum(status != 200 for status, _ in answers), [took for _, took in answers]
    slow = quantiles(times, n=20)[-1]
    late = max(moments[0] - due_at.timestamp(), *(b - a - PACE for a, b in pairwise(moments)))
    shown = seen_at - moments[-1] + CHARGE_SECONDS
    yield Figure("A guest takes a seat and loads the page", ms(seating))
    yield Figure(f"Bets refused, of {GUESTS:,}", str(refused), "", "none", not refused)
    yield Figure("The server's share of a core meanwhile", f"{load:.0%}")
    answered = f"{ms(median(times))}, 95% within {ms(slow)}"
    yield Figure("A guest's bet", answered, "", "95% within 0.5 s", slow <= 0.5)
    yield Figure("The latest deal or pass", ms(late), "", "within 0.5 s", late <= LATE_SECONDS)
    yield Figure("From the result to the last purse", ms(shown), "", "within 2 s", shown <= 2)
    yield Figure("Memory for each guest", f"{each / 1000:.1f} KB", "", "30 KB", each <= 30_000)

"""A long story's archive, sent to a server on which another campaign is playing."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import httpx

from benchmarks import servers
from benchmarks.measuring import Figure, ms, seconds
from benchmarks.servers import Players
from benchmarks.stories import add_campaign, prose

SIZES = (25_000, 100_000)


def importing() -> Iterator[Figure]:
    took, chance = {}, Random(0)
    for size in SIZES:
        [game] = add_campaign(f"neighbours-{size}", 100)
        add_campaign(f"moving-{size}", size, players=("mover", "packer"))
        with servers.tiltyard() as site, ThreadPoolExecutor(1) as pool:
            players, gm = Players(site), Players(site, ("mover", "packer")).reader
            archive = gm.get(f"/c/moving-{size}/archive.json", timeout=300).content
            sending, posts = pool.submit(seconds, partial(_bring_in, gm, archive)), []
            while not sending.done():
                posts.append(seconds(partial(players.act, game, prose(chance))))
                time.sleep(0.25)
            took[size], peak = sending.result(), site.peak_memory()
        what = f"{size:,} actions, in {len(archive) / 1e6:.0f} MB"
        yield Figure(f"Importing {what}", f"{took[size]:.0f} s")
        yield Figure("Peak memory", f"{peak / 1e6:.0f} MB", target="500 MB", is_met=peak < 500e6)
        yield Figure(
            f"The slowest of {len(posts)} posts in another campaign",
            ms(max(posts)),
            target="0.5 s",
            is_met=max(posts) < 0.5,
        )
    ratio = took[SIZES[1]] / took[SIZES[0]]
    yield Figure("Four times the actions take", f"{ratio:.1f}×", target="5×", is_met=ratio < 5)


def _bring_in(gm: httpx.Client, archive: bytes) -> None:
    headers = {"X-CSRFToken": gm.cookies["csrftoken"]}
    sent = gm.post("/campaigns/import/", files={"file": archive}, headers=headers, timeout=300)
    while (page := gm.get(sent.headers["Location"])).headers.get("Refresh"):
        time.sleep(0.5)
    if not page.is_redirect:
        raise RuntimeError("The import failed")

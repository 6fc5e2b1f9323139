"""A player's live pages, and a post, against another commit's."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import cycle
from random import Random
from statistics import median

from benchmarks import visits
from benchmarks.builds import Build, Scene
from benchmarks.measuring import Figure, against, ms
from benchmarks.servers import Server
from benchmarks.stories import prose
from benchmarks.visits import Visit

RUNS = 21
UNTIMED_RUNS = 3
# For what a server does after it has answered, which must not fall on the next request.
SETTLE_SECONDS = 0.02
Moves = Callable[[Server, Scene], Iterator[Visit]]


def _actions(site: Server, scene: Scene) -> Iterator[Visit]:
    page, chance = scene["path"], Random(0)
    for player in cycle(scene["players"][:2]):
        yield visits.move(site, player, page, f"{page}actions/", text=prose(chance), focus="Anselm")


def _edits(site: Server, scene: Scene) -> Iterator[Visit]:
    path, chance = f"/arguments/{scene['first_argument']}/edit/", Random(1)
    while True:
        yield visits.move(site, scene["players"][0], scene["path"], path, text=prose(chance))


def _passes(site: Server, scene: Scene) -> Iterator[Visit]:
    gm, page = scene["gm"], scene["path"]
    for joust in scene["jousts"]:
        yield visits.move(site, gm, page, f"/jousts/{joust}/deal/", by_hand="on")
        while json.loads(visits.read(site, gm, f"/jousts/{joust}.json").html)["winner"] is None:
            yield visits.move(site, gm, page, f"/jousts/{joust}/call/")


_PAGES: dict[str, tuple[tuple[object, ...], Moves]] = {
    "A thread of 50 posts": (("thread", "long-thread", 100), _actions),
    "A game session of 30 players": (("session", "full-table", 30), _edits),
    "A game session of 4 players": (("session", "small-table", 4, 2), _edits),
    "A tournament of 32 knights": (("tournament", "lists", 32, 4, 4), _passes),
}


def _rounds(site: Server, scene: Scene, moves: Moves) -> Iterator[dict[str, Visit]]:
    """A move, and then two players who did not make it read the page, each in turn the first."""
    readers = scene["players"][2:4]
    for made in moves(site, scene):
        readers.reverse()
        turn = {"move": made}
        for who, reader in zip(("first", "warm"), readers, strict=True):
            time.sleep(SETTLE_SECONDS)
            turn[who] = visits.read(site, reader, scene["path"])
        yield turn


def _figure(measure: str, builds: list[Build], runs: list[list[Visit]], most: float) -> Figure:
    took = [median(visit.seconds for visit in run) for run in runs]
    work = [median(visit.work for visit in run) for run in runs]
    shown = [f"{ms(one)} ({ms(busy)} of CPU)" for one, busy in zip(took, work, strict=True)]
    figure = against(measure, builds, took, shown, most)
    if len(builds) == 1:
        return figure
    return figure._replace(target=f"{figure.target} ({work[0] / work[1]:.2f}× in CPU)")


def live_pages(builds: list[Build]) -> Iterator[Figure]:
    staged = [build.stage(*(scene for scene, _ in _PAGES.values())) for build in builds]
    with ExitStack() as stack:
        sites = [stack.enter_context(build.serve()) for build in builds]
        for (page, (_, moves)), *scenes in zip(_PAGES.items(), *staged, strict=True):
            each = [_rounds(site, one, moves) for site, one in zip(sites, scenes, strict=True)]
            rounds = [[next(turns) for turns in each] for _ in range(UNTIMED_RUNS + RUNS)]
            measures = {
                "warm": (f"{page}, after another player has read it", 1 / 5),
                "first": (f"{page}, to the first reader after a move", 1 / 3),
            } | ({"move": ("Posting an action", 0.7)} if moves is _actions else {})
            for step, (measure, most) in measures.items():
                by_build = zip(*rounds[UNTIMED_RUNS:], strict=True)
                runs = [[turn[step] for turn in turns] for turns in by_build]
                yield _figure(measure, builds, runs, most)

"""A whole campaign at one live page, and what that does to the server and to other campaigns."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles
from typing import Any

from benchmarks import visits
from benchmarks.builds import Build, Scene
from benchmarks.measuring import Figure, beside, ms
from benchmarks.members import Member
from benchmarks.servers import Server
from benchmarks.stories import prose

PACE = 3
JOUSTS = 3
# Bets are open for three passes before the first joust, and for about six before the others.
DECIDING_SECONDS, TYPING_SECONDS = 5, 1
TOURNAMENT_SECONDS, SESSION_SECONDS = 45, 30
OVERTIME_SECONDS = 10
LOOK_SECONDS = 0.5


@dataclass
class Outcome:
    """A move that is still unanswered at the end is late, and has taken until then."""

    meant: int = 0
    made: int = 0
    waits: list[float] = field(default_factory=list)
    onlookers: list[Counter[str]] = field(default_factory=list)
    idle: list[float] = field(default_factory=list)
    busy: list[float] = field(default_factory=list)
    load: float = 0
    own_load: float = 0

    async def make(self, member: Member, path: str, **answers: object) -> None:
        hidden = await member.open_sheet(path)
        await asyncio.sleep(TYPING_SECONDS)
        start = time.monotonic()
        try:
            is_made = await member.send(path, hidden | answers)
            self.made += is_made
        finally:
            self.waits.append(time.monotonic() - start)


Plan = list[tuple[Member, Coroutine[Any, Any, None]]]
Script = Callable[[Server, Scene, list[Member], Outcome], Plan]


def _betting(site: Server, scene: Scene, members: list[Member], outcome: Outcome) -> Plan:
    """A third of the members bet on each joust, soon after their page offers it."""
    sheets, chance = [f"/jousts/{joust}/bets/" for joust in scene["jousts"]], Random(0)

    async def bet(member: Member, number: int, pause: float) -> None:
        while member.offers.isdisjoint(sheets[number:]):
            await asyncio.sleep(0.2)
        await asyncio.sleep(pause)
        await outcome.make(member, sheets[number], side=chance.randrange(2), stake=10)

    visits.move(site, scene["gm"], scene["path"], f"{scene['path']}pace/", pace=PACE)
    return [
        (member, bet(member, number, chance.uniform(0, DECIDING_SECONDS)))
        for number in range(JOUSTS)
        for member in chance.sample(members, len(members) // 3)
    ]


def _arguing(site: Server, scene: Scene, members: list[Member], outcome: Outcome) -> Plan:
    """Half of the members answer two more prompts each, which is about an argument a second."""
    chance = Random(0)

    async def argue(member: Member, prompt: int, pause: float) -> None:
        await asyncio.sleep(pause)
        await outcome.make(member, f"{scene['path']}arguments/?prompt={prompt}", text=prose(chance))

    return [
        (member, argue(member, prompt, chance.uniform(0, SESSION_SECONDS - 2 * TYPING_SECONDS)))
        for member in members[::2]
        for prompt in scene["unanswered"][:2]
    ]


async def _hold(site: Server, scene: Scene, other: Scene, script: Script, length: int) -> Outcome:
    outcome, chance = Outcome(), Random(0)
    members = [Member(site, key, scene["path"], chance) for key in scene["players"]]

    def look() -> float:
        return visits.read(site, other["players"][0], other["path"]).seconds

    async def look_into(times: list[float], pause: float) -> None:
        await asyncio.sleep(pause)
        times.append(await asyncio.to_thread(look))

    async def keep_looking() -> None:
        while not is_over:
            await look_into(outcome.busy, chance.uniform(0, 2 * LOOK_SECONDS))

    # The pauses matter: a core that has rested is slower than one in a tight loop.
    look()
    for _ in range(15):
        await look_into(outcome.idle, 0.1)
    for member in members:
        await member.arrive()
    for member in members:
        member.stay()
    start, worked, own_work, is_over = time.monotonic(), site.work(), time.process_time(), False
    plan = script(site, scene, members, outcome)
    moves = [asyncio.create_task(one) for _, one in plan]
    looking = asyncio.create_task(keep_looking())
    await asyncio.sleep(length)
    ended, unended = await asyncio.wait(moves, timeout=OVERTIME_SECONDS)
    took, is_over = time.monotonic() - start, True
    outcome.load = (site.work() - worked) / took
    outcome.own_load = (time.process_time() - own_work) / took
    outcome.meant, movers = len(plan), {member for member, _ in plan}
    outcome.onlookers = [member.requests for member in members if member not in movers]
    for move in unended:
        move.cancel()
    await asyncio.gather(*ended, *(member.leave() for member in members))
    await looking
    return outcome


def _event(builds: list[Build], title: str, scene: tuple[object, ...]) -> Iterator[Figure]:
    script, length, move = {
        "tournament": (_betting, TOURNAMENT_SECONDS, "bet"),
        "session": (_arguing, SESSION_SECONDS, "argument"),
    }[str(scene[0])]
    outcomes = []
    for build in builds:
        staged, other = build.stage(scene, ("thread", f"beside-{scene[1]}", 10))
        with build.serve() as site:
            outcomes.append(asyncio.run(_hold(site, staged, other, script, length)))
        build.stage(["halt"])

    def row(measure: str, show: Callable[[Outcome], str], *target: Any) -> Figure:
        figure = beside(f"{title}: {measure}", builds, [show(one) for one in outcomes])
        return Figure(*figure[:3], *target)

    ours = outcomes[0]
    slowing = median(ours.busy) / median(ours.idle)
    yield row(
        "the server's share of a core",
        lambda one: f"{one.load:.0%} (the members' is {one.own_load:.0%})",
        *("under 35%", ours.load < 0.35),
    )
    yield row(f"each {move}", lambda one: _spread(one.waits))
    yield row(
        f"{move}s too late",
        lambda one: f"{one.meant - one.made} of {one.meant}",
        *("none", ours.made == ours.meant),
    )
    yield row("requests by each who only watched", lambda one: _requests(one.onlookers))
    yield row(
        "another campaign's page",
        lambda one: f"{_spread(one.busy)}; {ms(median(one.idle))} when idle",
        *(f"at most 2× idle: {slowing:.2f}×", slowing <= 2),
    )


def _spread(times: list[float]) -> str:
    if len(times) < 2:
        return ms(times[0]) if times else "none was sent"
    return (
        f"{ms(median(times))}, 9 in 10 within {ms(quantiles(times, n=10, method='inclusive')[-1])}"
    )


def _requests(counts: list[Counter[str]]) -> str:
    total = sum(counts, Counter[str]())
    fetches, recounts = (total[kind] / len(counts) for kind in ("fetch", "recount"))
    return f"{fetches:.1f} fetches and {recounts:.1f} recounts"


def small_tournament(builds: list[Build]) -> Iterator[Figure]:
    return _event(builds, "32 knights, 50 members", ("tournament", "fair", 32, 50))


def large_tournament(builds: list[Build]) -> Iterator[Figure]:
    # With its GM, this is as many as a campaign holds.
    return _event(builds, "128 knights, 200 members", ("tournament", "royal", 128, 199))


def game_session(builds: list[Build]) -> Iterator[Figure]:
    return _event(builds, "A game session, 30 members", ("session", "evening", 30))

"""What a process weighs: idle, with its caches full, and for each socket."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle

from benchmarks import servers, visits
from benchmarks.builds import Build, Scene, this_checkout
from benchmarks.measuring import Figure, against
from benchmarks.pushing import CROWD, Thread, gather
from benchmarks.servers import Server

ACTIONS = 10_000
POSTS_A_PAGE = 50
# Actions so many times the usual length make far more HTML than the caches may keep.
WORDINESS = 24


def _mb(size: float) -> str:
    return f"{size / 1e6:.0f} MB"


def _idle(site: Server, scene: Scene) -> int:
    """After enough pages that every thread has its connection."""
    for player in scene["players"] * 5:
        visits.read(site, player, scene["path"])
    return site.memory()


def memory(builds: list[Build]) -> Iterator[Figure]:
    [long] = builds[0].stage(("thread", "wordy", ACTIONS, 4, WORDINESS))
    scenes = [build.stage(("thread", "idle", 100))[0] for build in builds]
    with ExitStack() as stack:
        sites = [stack.enter_context(build.serve()) for build in builds]
        idle = list(map(_idle, sites, scenes))
        yield against("Memory when idle", builds, idle, list(map(_mb, idle)), 1.3)
        read = sum(
            len(visits.read(sites[0], player, f"{long['path']}?after={last}").html)
            for last, player in zip(range(0, ACTIONS, POSTS_A_PAGE), cycle(long["players"]))
        )
        gained = sites[0].memory() - idle[0]
    measure = f"Memory gained by reading {_mb(read)} of different pages"
    yield Figure(measure, _mb(gained), target="at most 64 MB", is_met=gained <= 64e6)


def socket_memory() -> Iterator[Figure]:
    thread = Thread(*this_checkout().stage(("thread", "socket-memory", 100)))
    with servers.tiltyard() as site, servers.baseline("bare") as bare, ExitStack() as stack:
        thread.post(site)
        idle = site.memory(), bare.memory()
        ours, theirs = gather(stack, site, CROWD, thread.socket(site)), gather(stack, bare, CROWD)
        for _ in range(5):
            thread.push(site, ours)
            thread.echo(bare, theirs)
        each = (site.memory() - idle[0]) / CROWD, (bare.memory() - idle[1]) / CROWD
    yield Figure(
        "Memory for each socket",
        f"{each[0] / 1000:.1f} KB",
        f"{each[1] / 1000:.1f} KB for bare ASGI",
        "at most 30 KB",
        each[0] <= 30_000,
    )

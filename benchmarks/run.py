"""`make bench`: prints each figure beside its baseline, as a Markdown table. It needs Linux."""

import argparse
import os
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

from benchmarks.measuring import Figure

MOST_SECONDS = 30 * 60


def main(chosen: list[str], commit: str | None, scratch: Path) -> None:
    django.setup()
    # These need the apps loaded.
    from benchmarks import broadcast, builds, events, live_pages, memory, pages, parsing, pushing
    from benchmarks.growth import growth, hogging
    from benchmarks.hall import hall
    from benchmarks.importing import importing
    from benchmarks.pairing import swiss
    from benchmarks.world import pictures, world
    from config.storage.state import stopping_with_one_line

    compared = [
        *(live_pages.live_pages, events.small_tournament, events.large_tournament),
        *(events.game_session, pushing.fan_out, pushing.reconnection, memory.memory, world),
    ]
    alone = [
        *(pushing.consumers, broadcast.broadcast, memory.socket_memory, pages.length, pages.search),
        *(pages.book, pages.throughput, pages.weight, pages.storage, parsing.parsers),
        *(growth, hogging, hall, swiss, pictures, importing),
    ]
    rivals = [builds.this_checkout()]
    by_name: dict[str, Callable[[], Iterator[Figure]]] = {
        one.__name__: partial(one, rivals) for one in compared
    }
    if not commit:
        by_name |= {one.__name__: one for one in alone}
    if not set(chosen) <= set(by_name):
        sys.exit(f"Choose from: {' '.join(by_name)}")
    with stopping_with_one_line():
        if connection.introspection.table_names():
            sys.exit("That database has tables. The benchmarks need an empty one, which they fill.")
    if commit:
        rivals.append(builds.unpack(commit, scratch / "rival"))
    call_command("migrate", verbosity=0)
    print("| Measure | Tiltyard | Baseline | Target | |\n|---|---|---|---|---|")
    for name in dict.fromkeys(chosen or by_name):
        start = time.monotonic()
        for figure in by_name[name]():
            print(figure, flush=True)
        print(f"{name} took {time.monotonic() - start:.0f} s", file=sys.stderr)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the benchmarks to run, if not all")
    parser.add_argument("--database", default="", metavar="URL", help="an empty PostgreSQL one")
    parser.add_argument("--redis", default="", metavar="URL", help="one that no site uses")
    parser.add_argument("--against", metavar="COMMIT", help="one to run in turn with this checkout")
    arguments = parser.parse_args()
    if arguments.against and (arguments.database or arguments.redis):
        parser.error("two commits cannot share a database or a Redis, so --against uses SQLite")
    return arguments


if __name__ == "__main__":
    arguments = read_arguments()
    # Exiting, unlike dying of the signal, stops the servers on the way out.
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("The benchmarks ran out of time."))
    signal.alarm(MOST_SECONDS)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # A site that runs on this machine is never touched.
    for variable in [name for name in os.environ if name.startswith("TILTYARD_")]:
        del os.environ[variable]
    with tempfile.TemporaryDirectory(prefix="tiltyard-bench-") as scratch:
        os.environ.update(
            TILTYARD_DATA_DIR=scratch,
            TILTYARD_DATABASE_URL=arguments.database,
            TILTYARD_REDIS_URL=arguments.redis,
            DJANGO_SETTINGS_MODULE="config.settings",
        )
        main(arguments.names, arguments.against, Path(scratch))

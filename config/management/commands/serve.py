import errno
import socket
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from campaigns.hosting.listening import listening
from campaigns.models import Campaign, PushKey, User
from campaigns.sample import create_sample
from config.server.addresses import addresses_for_others, answer_to, url_host
from config.storage import state, upkeep

_ALREADY_SERVED = (
    "Tiltyard is already running on this SQLite database, which takes one server at a time. "
    "For more, set TILTYARD_DATABASE_URL and TILTYARD_REDIS_URL."
)
_NO_REDIS = (
    "Another Tiltyard process is using this database. Without TILTYARD_REDIS_URL, "
    "moves take up to 2 seconds to cross between servers, and each has its own rate limits."
)


class Command(BaseCommand):
    help = "Prepares the database and static files, then serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", default="8000", help="default: %(default)s")
        parser.add_argument(
            "--no-sample", action="store_true", help="make no sample campaign on an empty site"
        )

    def handle(self, *args: Any, host: str, port: str, no_sample: bool, **options: Any) -> None:
        with state.stopping_with_one_line(), state.sole_use_of_sqlite(_ALREADY_SERVED):
            address, number = _free_address(host, port)
            self._prepare(with_sample=not no_sample)
            has_owner = User.objects.filter(is_superuser=True).exists()
            if not (state.is_sqlite() or settings.REDIS_URL) and state.has_other_postgres_users():
                self.stderr.write(_NO_REDIS)
            connection.close()
            # Imported late: the application lists the static files as it loads.
            from config.server.running import run

            answer_to(host)
            if not run(address, number, lambda bound: self._announce(address, bound, has_owner)):
                sys.exit(1)
            upkeep.fold_in_log()

    def _prepare(self, *, with_sample: bool) -> None:
        with upkeep.one_at_a_time():
            if copy := upkeep.migrate():
                self.stdout.write(f"The database is upgraded. It was first copied to {copy}")
            upkeep.share_secret_key()
            PushKey.current()
            upkeep.collect_static()
            if with_sample and not Campaign.objects.exists():
                create_sample()

    def _announce(self, host: str, port: int, has_owner: bool) -> None:
        others = [f"http://{address}:{port}" for address in addresses_for_others(host)]
        own = f"http://{'127.0.0.1' if host == '0.0.0.0' else url_host(host)}:{port}"
        listening.url = [*others, own][0]
        self.stdout.write(f"Tiltyard is running at {own}/ (Ctrl+C stops it)")
        if settings.SITE_URL:
            self.stdout.write(f"Its public address is {settings.SITE_URL}/")
        elif others:
            self.stdout.write(f"Phones on this network can open {'/ or '.join(others)}/")
        self.stdout.write(f"Its data is in the {state.database_name()}")
        if not has_owner:
            self.stdout.write(f"To create the site's owner, run: {_program()} createsuperuser")
        self.stdout.flush()


def _free_address(host: str, port: str) -> tuple[str, int]:
    """Tries the address before the slow steps, and stops with one line if it will not do."""
    if not (port.isdecimal() and len(port) <= 5 and int(port) <= 65535):
        sys.exit(f"--port must be a number from 0 to 65535, not “{port}”.")
    try:
        # IPv4 sorts first, so that "localhost" means the same on every machine.
        family, *_, address = min(socket.getaddrinfo(host, int(port), type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"Port {port} on {host} is already in use. Choose another with --port.")
        reason = getattr(error, "strerror", error)
        sys.exit(f"Tiltyard cannot listen on {host}:{port} ({reason}). Check --host and --port.")
    return str(address[0]), int(port)


def _program() -> str:
    """The command as it was started, since a virtual environment is seldom on the PATH."""
    return f"{sys.executable} {sys.argv[0]}" if Path(sys.argv[0]).suffix == ".py" else sys.argv[0]

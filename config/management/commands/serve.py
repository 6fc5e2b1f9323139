import errno
import socket
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import DatabaseError, connection

from campaigns.models import Campaign, User
from campaigns.sample import create_sample


class Command(BaseCommand):
    help = "Prepares the database and static files, then serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", default="8000", help="default: %(default)s")
        parser.add_argument(
            "--no-sample", action="store_true", help="make no sample campaign on an empty site"
        )

    def handle(self, *args: Any, host: str, port: str, no_sample: bool, **options: Any) -> None:
        address, number = _free_address(host, port)
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            sys.exit(f"The database {connection.settings_dict['NAME']} cannot be used: {error}.")
        call_command("collectstatic", interactive=False, verbosity=0)
        if not no_sample and not Campaign.objects.exists():
            create_sample()
        has_owner = User.objects.filter(is_superuser=True).exists()
        connection.close()

        def announce(url: str) -> None:
            settings.LISTENING_URL = url.rstrip("/")
            self.stdout.write(f"Tiltyard is running at {url} (Ctrl+C stops it)")
            if settings.SITE_URL:
                self.stdout.write(f"Its public address is {settings.SITE_URL}/")
            self.stdout.write(f"Its data is in {settings.DATA_DIR}")
            if not has_owner:
                self.stdout.write(f"To create the site's owner, run: {_program()} createsuperuser")
            self.stdout.flush()

        # Imported late: the application lists the static files as it loads.
        from config import server

        server.allow_host(host)
        if not server.run(address, number, announce):
            sys.exit(1)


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

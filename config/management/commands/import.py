import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from campaigns.models import accounts_named
from campaigns.refusal import Refusal
from campaigns.services.importing import import_archive
from config.storage import state


class Command(BaseCommand):
    help = "Brings in a campaign's archive, as a new private campaign."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="its .zip or .json file")
        parser.add_argument("--gm", required=True, metavar="USERNAME", help="who will run it")

    def handle(self, *args: Any, file: Path, gm: str, **options: Any) -> None:
        with state.stopping_with_one_line():
            named = accounts_named(gm).filter(is_active=True)
            user = named.filter(username=gm).first() or named.first()
        if user is None:
            sys.exit(f"No account has the username “{gm}”.")
        try:
            with file.open("rb") as archive:
                job = import_archive(user, actor=user, file=archive, waits=True)
        except OSError as error:
            sys.exit(f"{file} cannot be read: {error.strerror}.")
        except Refusal as refusal:
            sys.exit(str(refusal))
        for line in (
            *job.notes,
            f"“{job.campaign}” is imported.",
            # Without TILTYARD_URL, this process cannot know where the site is served.
            settings.SITE_URL + job.get_absolute_url(),
        ):
            self.stdout.write(line)

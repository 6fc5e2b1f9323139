import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.storage.backups import write_backup
from config.storage.state import (
    Unusable,
    database_name,
    is_sqlite,
    migration_state,
    sqlite_files,
    sqlite_lock,
    stopping_with_one_line,
)


class Command(BaseCommand):
    help = "Writes the whole site to one file. It is safe while the site is in use."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="file")
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, name: str, force: bool, **options: Any) -> None:
        file = Path(name)
        with stopping_with_one_line():
            if not migration_state().applied:
                raise Unusable(
                    f"The {database_name()} holds no site to back up. "
                    "Check TILTYARD_DATA_DIR and TILTYARD_DATABASE_URL."
                )
            if name.endswith(("/", os.sep)) or file.is_dir() or not file.parent.is_dir():
                raise Unusable(f"{name} must be the name of a file, in a folder that exists.")
            if not os.access(file.parent, os.W_OK):
                raise Unusable(f"This user cannot write to {file.parent.resolve()}.")
            if is_sqlite() and file.resolve() in [*sqlite_files(), sqlite_lock()]:
                raise Unusable(f"{file} is the database itself. Choose another name.")
            if file.exists() and not force:
                raise Unusable(f"{file} exists. Choose another name, or add --force to replace it.")
            write_backup(file)
        self.stdout.write(f"Backed up the {database_name()} to {file}")

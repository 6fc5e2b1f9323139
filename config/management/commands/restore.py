import sqlite3
import sys
from argparse import ArgumentParser
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection
from django.utils import timezone

from campaigns.models import User
from config.environment import SQLITE_FILE
from config.storage import backups, state

_IN_USE = "The site is running. Stop every `tiltyard serve` before you restore."


class Command(BaseCommand):
    help = "Replaces the whole site with a backup, from either kind of database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace a site without asking")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        with state.stopping_with_one_line(), state.sole_use_of_sqlite(_IN_USE):
            backups.check_backup(file)
            if not state.is_sqlite() and state.has_other_postgres_users():
                raise state.Unusable(_IN_USE)
            is_damaged = state.is_sqlite() and _is_damaged(state.sqlite_path())
            if is_damaged or _has_accounts():
                if not (force or _is_confirmed()):
                    raise state.Unusable(
                        f"The {state.database_name()} holds a site already, and was left as it is. "
                        "To replace it, add --force."
                    )
                kept = (
                    _set_aside(state.sqlite_path())
                    if is_damaged
                    else backups.keep_copy("before-restore")
                )
                self.stdout.write(f"The site that was here is kept in {kept}")
            try:
                backups.restore_backup(file)
            except state.Unusable as error:
                raise state.Unusable(f"Nothing was restored. {error}") from None
        self.stdout.write(f"Restored {file} into the {state.database_name()}")
        if not state.is_sqlite() and (old := settings.DATA_DIR / SQLITE_FILE).exists():
            self.stdout.write(
                f"Move {old} away, or a command without TILTYARD_DATABASE_URL will use it."
            )


def _has_accounts() -> bool:
    """Asked of the table, which may be older than the model."""
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def _is_confirmed() -> bool:
    question = f"The {state.database_name()} holds a site. Type “replace” to replace it: "
    with suppress(EOFError, KeyboardInterrupt):
        return sys.stdin.isatty() and input(question).strip() == "replace"
    return False


def _is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute("PRAGMA quick_check").fetchone() != ("ok",))
    except sqlite3.DatabaseError:
        return True


def _set_aside(path: Path) -> Path:
    kept = path.with_name(f"damaged-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{kept}{ending}")
    return kept

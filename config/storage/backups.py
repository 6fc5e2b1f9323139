"""A backup is an SQLite file whichever database made it, so it restores into either."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from campaigns.snapshot import snapshot
from config import environment
from config.storage.rows import copy_rows, make_tables
from config.storage.state import Unusable, is_sqlite, migration_state, sqlite_path

_OTHER = "backup"
_APPLIED = "SELECT app, name FROM django_migrations"


def write_backup(target: Path) -> None:
    """The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".tiltyard-") as scratch:
        draft = Path(scratch, "backup")
        if is_sqlite():
            _copy_file(sqlite_path(), draft)
        else:
            state = migration_state()
            if state.missing or state.unknown:
                raise Unusable("The database is of another version. Back it up with that one.")
            with _opened(draft) as other, snapshot():
                make_tables(other, state.applied)
                copy_rows(connections["default"], other)
        with closing(sqlite3.connect(draft)) as copy:
            # So that it is one file, and opens on a read-only disk.
            copy.execute("PRAGMA journal_mode=DELETE")
        draft.chmod(0o600)
        draft.replace(target)


def keep_copy(occasion: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    write_backup(target := folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    return target


def check_backup(source: Path) -> None:
    source.open("rb").close()
    try:
        with closing(_read_only(source)) as backup:
            applied = set(backup.execute(_APPLIED))
            is_sound = backup.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except sqlite3.DatabaseError:
        applied, is_sound = set(), False
    if not (is_sound and any(app == "campaigns" for app, _ in applied)):
        raise Unusable(f"{source} is not a whole Tiltyard backup. If it is compressed, unpack it.")
    if migration_state(applied).unknown:
        raise Unusable(f"{source} is from a newer Tiltyard. Upgrade first.")


def restore_backup(source: Path) -> None:
    """All or nothing. The backup itself is only read."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restoring-") as scratch:
        _copy_file(source, draft := Path(scratch, "backup"))
        if _is_behind(draft):
            _migrate(f"sqlite:///{draft}")
        if is_sqlite():
            connection.close()
            _copy_file(draft, sqlite_path())
        else:
            if migration_state().missing:
                _migrate(environment.read("TILTYARD_DATABASE_URL"))
            with _opened(draft) as other:
                copy_rows(other, connections["default"])


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=30)


def _copy_file(source: Path, target: Path) -> None:
    """SQLite's own copy, in one step: it sees one moment, and keeps no writer waiting."""
    try:
        with closing(_read_only(source)) as original, closing(sqlite3.connect(target)) as copy:
            original.backup(copy)
    except sqlite3.Error as error:
        raise Unusable(f"The database could not be copied: {error}.") from None


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    chosen: Any = {"default": environment.sqlite(path)}
    connections.settings[_OTHER] = connections.configure_settings(chosen)["default"]
    try:
        yield connections[_OTHER]
    finally:
        connections[_OTHER].close()
        del connections[_OTHER], connections.settings[_OTHER]


def _is_behind(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as database:
        return bool(migration_state(set(database.execute(_APPLIED))).missing)


def _migrate(url: str) -> None:
    """In a process of its own, since some packages' migrations only know the default database."""
    # -P keeps a stray config.py in the working directory from shadowing the site's own.
    start = [sys.executable, "-P", "-c", "from config.cli import main; main()"]
    own_path = [str(Path(environment.__file__).parent.parent), os.environ.get("PYTHONPATH", "")]
    variables = {
        "TILTYARD_DATABASE_URL": url,
        "PYTHONIOENCODING": "utf-8",
        "PYTHONPATH": os.pathsep.join(filter(None, own_path)),
    }
    result = subprocess.run(
        [*start, "migrate", "--no-input"],
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
    )
    if result.returncode:
        last_line = result.stderr.strip().rpartition("\n")[2]
        raise Unusable(f"Migrating failed. {last_line}")

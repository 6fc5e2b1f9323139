"""What `serve` does before it listens, and after. Any number of processes may start at once."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from campaigns.models import SharedKey
from config.storage.backups import keep_copy
from config.storage.state import Unusable, is_sqlite, migration_state

# Any number that no other program on the same database uses for its own advisory lock.
_UPKEEP_LOCK = 1370_1988


@contextmanager
def one_at_a_time() -> Iterator[None]:
    with FileLock(settings.DATA_DIR / "upkeep.lock"), connection.cursor() as cursor:
        if not is_sqlite():
            cursor.execute("SELECT pg_advisory_lock(%s)", [_UPKEEP_LOCK])
        yield
        if not is_sqlite():
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_UPKEEP_LOCK])


def migrate() -> Path | None:
    """Returns where it copied an SQLite database before changing it."""
    state = migration_state()
    if state.unknown:
        raise Unusable("This database is from a newer Tiltyard. Upgrade, or restore a backup.")
    if not state.missing:
        return None
    copy = keep_copy("before-upgrade") if state.applied and is_sqlite() else None
    call_command("migrate", interactive=False, verbosity=0)
    return copy


def share_secret_key() -> None:
    """The first process to start leaves its key for the rest: see `config.storage.secret`."""
    if not is_sqlite():
        SharedKey.objects.get_or_create(defaults={"key": str(settings.SECRET_KEY)})


def collect_static() -> None:
    """Only when they have changed, since another process may be serving them."""
    found = {name: storage for finder in finders.get_finders() for name, storage in finder.list([])}
    digest = hashlib.sha256()
    for name in sorted(found):
        digest.update(name.encode() + Path(found[name].path(name)).read_bytes())
    stamp = settings.STATIC_ROOT / ".collected"
    if not (stamp.exists() and stamp.read_text(encoding="utf-8") == digest.hexdigest()):
        call_command("collectstatic", interactive=False, verbosity=0, clear=True)
        stamp.write_text(digest.hexdigest(), encoding="utf-8")


def fold_in_log() -> None:
    """Leaves a stopped SQLite site whole in its one file, for whoever copies just that."""
    if is_sqlite():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

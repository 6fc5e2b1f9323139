"""While the database's disk is full, pages can still be read, and the host is told."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.cache import cache
from django.db import IntegrityError, OperationalError, connection

logger = logging.getLogger(__name__)

# What a large move needs.
ROOM_BYTES = 256 * 1024
REMEMBERED_SECONDS = 60
_POSTGRES_DISK_FULL = "53100"
_REFUSED = "disk-full"


@contextmanager
def bookkeeping() -> Iterator[None]:
    """For a write that only notes what a reader has seen. The page is served even if it fails."""
    try:
        yield
    except IntegrityError:
        # The reader's account, or what they were reading, has just been deleted.
        pass
    except OperationalError as error:
        note_failure(error)
        logger.warning("What a reader has seen was not recorded", exc_info=True)


def note_failure(error: BaseException | None) -> None:
    """PostgreSQL's disk is out of the site's sight, so only a refusal shows that it is full."""
    if error and getattr(error.__cause__, "sqlstate", "") == _POSTGRES_DISK_FULL:
        cache.set(_REFUSED, True, REMEMBERED_SECONDS)


def disk_trouble() -> str:
    """Why moves cannot be saved, or nothing if they can."""
    if connection.vendor != "sqlite":
        return "The database's disk is full." if cache.get(_REFUSED) else ""
    # A move is added to the end of this file. Trying that in another takes no lock.
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    try:
        with tempfile.TemporaryFile(dir=log.parent) as trial:
            trial.seek(log.stat().st_size if log.exists() else 0)
            trial.write(bytes(ROOM_BYTES))
    except OSError as error:
        return f"The database's disk is full, or cannot be written to ({error.strerror})."
    return ""

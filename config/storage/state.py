"""Whether the database can be reached, how old it is, and who else is using it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

Migrations = set[tuple[str, str]]


class Unusable(Exception):
    """Its text is one line for whoever ran the command."""


class MigrationState(NamedTuple):
    applied: Migrations
    missing: Migrations
    unknown: Migrations


@contextmanager
def stopping_with_one_line() -> Iterator[None]:
    try:
        _try_to_connect()
        yield
    except Unusable as error:
        sys.exit(str(error))
    except DatabaseError as error:
        reason = str(error).strip().partition("\n")[0]
        sys.exit(f"The database {connection.settings_dict['NAME']} cannot be used: {reason}.")
    except OSError as error:
        sys.exit(f"{error.filename or 'A file'} cannot be used: {error.strerror}.")


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def migration_state(applied: Migrations | None = None) -> MigrationState:
    loader = MigrationLoader(connection if applied is None else None)
    applied = set(loader.applied_migrations) if applied is None else applied
    known = set(loader.disk_migrations)
    return MigrationState(applied, known - applied, applied - known)


@contextmanager
def sole_use_of_sqlite(refusal: str) -> Iterator[None]:
    """The system frees the lock however the process ends."""
    try:
        lock = FileLock(f"{sqlite_path()}.lock").acquire(timeout=0)
    except Timeout:
        raise Unusable(refusal) from None
    with lock:
        yield


def has_other_postgres_users() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name LIKE 'tiltyard %' "
            "AND application_name <> current_setting('application_name')"
        )
        return bool(cursor.fetchone())


def _try_to_connect() -> None:
    """Past the pool, which would only say that it had waited too long."""
    if is_sqlite():
        return
    import psycopg

    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        reason = str(error).strip().partition("\n")[0]
        raise Unusable(f"The database at TILTYARD_DATABASE_URL cannot be used: {reason}") from None

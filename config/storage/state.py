"""Whether the database can be reached, how old it is, and who else is using it."""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from config.environment import advice_on

Migrations = set[tuple[str, str]]
_POSTGRES_NO_TABLE = "42P01"
_POSTGRES_NO_PRIVILEGE = "42501"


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
    except OSError as error:
        reason = f"{error.filename or 'A file'} cannot be used: {error.strerror}."
        sys.exit(reason + advice_on(error, settings.DATA_DIR))


def database_failure(error: DatabaseError) -> str:
    # The migration recorder wraps the database's own words in a sentence of its own.
    own = error.__context__ if isinstance(error.__context__, DatabaseError) else error
    return f"The {database_name()} cannot be used: {_first_line(own)}.{_remedy(own.__cause__)}"


def database_name() -> str:
    """Commands say which they used, since a forgotten variable quietly picks another."""
    return f"{connection.display_name} database {connection.settings_dict['NAME']}"


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def sqlite_files() -> list[Path]:
    """The database, and the two that SQLite keeps beside it while it is open."""
    return [Path(f"{sqlite_path()}{ending}") for ending in ("", "-wal", "-shm")]


def sqlite_lock() -> Path:
    return Path(f"{sqlite_path()}.lock")


def migration_state(applied: Migrations | None = None) -> MigrationState:
    loader = MigrationLoader(connection if applied is None else None)
    applied = set(loader.applied_migrations) if applied is None else applied
    known = set(loader.disk_migrations)
    return MigrationState(applied, known - applied, applied - known)


@contextmanager
def sole_use_of_sqlite(refusal: str) -> Iterator[None]:
    """The system frees the lock however the process ends. PostgreSQL needs none."""
    if not is_sqlite():
        yield
        return
    # SQLite would open such a file for reading, and fail only at the first move.
    for file in sqlite_files():
        if file.exists() and not os.access(file, os.W_OK):
            raise PermissionError(errno.EACCES, "it cannot be written to", str(file))
    try:
        lock = FileLock(sqlite_lock()).acquire(timeout=0)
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
        with psycopg.connect(**connection.get_connection_params()) as direct:
            encoding = direct.info.parameter_status("server_encoding")
    except psycopg.Error as error:
        reason = _first_line(error)
        raise Unusable(f"The database at TILTYARD_DATABASE_URL cannot be used: {reason}") from None
    if encoding != "UTF8":
        raise Unusable(f"The {database_name()} is encoded in {encoding}. It must be in UTF8.")


def _remedy(cause: BaseException | None) -> str:
    """By the driver's code, since PostgreSQL words its errors in its host's language."""
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", None)
    if code == _POSTGRES_NO_PRIVILEGE:
        return " The user in TILTYARD_DATABASE_URL must own it."
    # SQLite has one code for every mistake in a statement, so the database itself is asked.
    with suppress(DatabaseError):
        if code in (_POSTGRES_NO_TABLE, sqlite3.SQLITE_ERROR) and migration_state().missing:
            return " A new site needs `tiltyard serve` first."
    return ""


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]

"""Reads the TILTYARD_* variables. A bad one raises `BadSetting`, whose text is one line."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
import platformdirs
from filelock import FileLock

SQLITE_FILE = "tiltyard.sqlite3"
_PREFIX = "TILTYARD_"
SETTINGS = (
    *("DATA_DIR", "URL", "PROXIES", "DATABASE_URL", "REDIS_URL"),
    *("EMAIL_URL", "EMAIL_FROM", "MAIL_DELAY", "REPLY_ADDRESS", "INBOX_URL", "DEBUG"),
)


class BadSetting(Exception):
    """Not `ImproperlyConfigured`, which Django's command line swallows and later misreports."""


def read(name: str) -> str:
    return os.environ.get(name, "").strip()


def misspellings() -> list[str]:
    """Only near misses, since a container's host may set variables of its own with this prefix."""
    given = {name.removeprefix(_PREFIX) for name in os.environ if name.startswith(_PREFIX)}
    return [
        f"{_PREFIX}{name} is not a setting, and is ignored. Did you mean {_PREFIX}{meant}?"
        for name in sorted(given - set(SETTINGS))
        for meant in get_close_matches(name, SETTINGS, n=1, cutoff=0.65)
    ]


def advice_on(error: OSError, directory: Path) -> str:
    """A command that was run as root leaves files that the site's own user cannot use."""
    is_ours = isinstance(error, PermissionError) and Path(error.filename or "").is_relative_to(
        directory
    )
    return f" This user must own all of {directory}: see chown -R." if is_ours else ""


def debug() -> bool:
    value = read("TILTYARD_DEBUG").lower()
    if value not in {"", "0", "false", "no", "off", "1", "true", "yes", "on"}:
        raise BadSetting("TILTYARD_DEBUG must be 1 or 0.")
    return value in {"1", "true", "yes", "on"}


def data_dir() -> Path:
    chosen = read("TILTYARD_DATA_DIR") or platformdirs.user_data_dir("tiltyard", appauthor=False)
    path = Path(chosen).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (path / "static").mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise BadSetting(
            f"TILTYARD_DATA_DIR must be a directory that Tiltyard can write to, "
            f"and {path} is not ({error.strerror})."
        ) from error
    return path


def secret_key(directory: Path) -> str:
    path = directory / "secret-key"
    try:
        # Under a lock, or a process that starts at the same moment could read an empty file.
        with FileLock(directory / "secret-key.lock"), suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
            path.write_text(secrets.token_urlsafe(50), encoding="utf-8")
        key = path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError as error:
        reason = f"The secret key {path} cannot be read ({error.strerror})."
        raise BadSetting(reason + advice_on(error, directory)) from error
    if not key:
        raise BadSetting(f"The secret key {path} is empty. Delete the file to get a new key.")
    return key


def site_url() -> SplitResult | None:
    example = "https://games.example.org"
    url = _url("TILTYARD_URL", {"http", "https"}, example)
    if url and (not url.hostname or url.path.strip("/") or url.query or url.username):
        raise BadSetting(f"TILTYARD_URL must be an address with no path, like {example}")
    return url


def mail() -> dict[str, Any]:
    example = "smtp+tls://user:password@mail.example.org:587"
    url = _url("TILTYARD_EMAIL_URL", {"smtp", "smtp+tls", "smtp+ssl"}, example)
    if url and not url.hostname:
        raise BadSetting(f"TILTYARD_EMAIL_URL must name a server, like {example}")
    return dict(environ.Env.email_url_config(url.geturl() if url else "consolemail://"))


def reply_address() -> str:
    """A token of 30 characters follows its first part, which can have 64 (RFC 5321)."""
    address = read("TILTYARD_REPLY_ADDRESS").lower()
    if address and not re.fullmatch(r"[a-z0-9._-]{1,34}@[a-z0-9.-]+", address):
        raise BadSetting(
            "TILTYARD_REPLY_ADDRESS must be a bare address like play@example.org, "
            "with no + and at most 34 characters before the @."
        )
    return address


def inbox_url() -> str:
    name, example = "TILTYARD_INBOX_URL", "imaps://user:password@mail.example.org/INBOX"
    url = _url(name, {"imap", "imaps"}, example)
    if url and not (url.hostname and url.username and url.password):
        raise BadSetting(f"{name} must name a user, a password and a server, like {example}")
    if url and not reply_address():
        raise BadSetting(f"{name} needs TILTYARD_REPLY_ADDRESS, the address of that mailbox.")
    return read(name)


def number(name: str, default: int) -> int:
    if not re.fullmatch("[0-9]{0,6}", value := read(name)):
        raise BadSetting(f"{name} must be a whole number.")
    return int(value or default)


def database(directory: Path) -> dict[str, Any]:
    name, example = "TILTYARD_DATABASE_URL", "postgres://user:password@host:5432/tiltyard"
    if read(name).startswith("sqlite:///"):
        return sqlite(Path(read(name).removeprefix("sqlite:///")).resolve())
    if not (url := _url(name, {"postgres", "postgresql"}, example)):
        return sqlite(directory / SQLITE_FILE)
    _require(name, "psycopg_pool", "postgres")
    config = dict(environ.Env.db_url_config(read(name)))
    if not url.path.strip("/"):
        raise BadSetting(f"{name} must name a database, like {example}")
    # A socket's folder is written as %2Frun%2Fpostgresql, which django-environ leaves encoded.
    config["HOST"] = unquote(config["HOST"])
    # Under ASGI, connections that are kept with CONN_MAX_AGE leak. A pool that gives up soon
    # starts afresh with the next request, instead of backing off for minutes.
    pool = {"min_size": 2, "max_size": 13, "timeout": 5, "reconnect_timeout": 3}
    own = {"pool": pool, "application_name": f"tiltyard {secrets.token_hex(4)}"}
    return config | {
        "CONN_HEALTH_CHECKS": True,
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "OPTIONS": {"connect_timeout": 5} | config.get("OPTIONS", {}) | own,
    }


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "config.storage.sqlite",
        "NAME": path,
        # Only a fixed few threads ever connect, so each can keep its connection.
        "CONN_MAX_AGE": None,
        # Django's own default, which pytest-django keeps to only for Django's own backend.
        "TEST": {"NAME": ":memory:"},
        "OPTIONS": {
            # SQLite has no row locks. Taking the write lock as a transaction begins makes
            # writers queue, where upgrading a read lock would make them fail.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def redis_url() -> str:
    name = "TILTYARD_REDIS_URL"
    if _url(name, {"redis", "rediss", "unix"}, "redis://127.0.0.1:6379/0"):
        _require(name, "channels_redis", "redis")
    return read(name)


def _require(setting: str, module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise BadSetting(f'{setting} needs the {extra} extra. In a clone: pip install ".[{extra}]"')


def _url(name: str, schemes: set[str], example: str) -> SplitResult | None:
    if not (value := read(name)):
        return None
    # The value may hold a password, so the message never repeats it.
    with suppress(ValueError):
        url = urlsplit(value)
        # A bare / ? or # ends a password early, and its first part may then pass for a port.
        is_cut = url.netloc and "@" in (url.path or url.query) + url.fragment
        if url.scheme in schemes and url.port != 0 and not is_cut:
            return url
    advice = ", with a password's punctuation percent-encoded (/ as %2F)" if "@" in value else ""
    raise BadSetting(f"{name} is not a usable address. It should look like {example}{advice}")

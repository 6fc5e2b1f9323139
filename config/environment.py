"""Reads the TILTYARD_* variables. A bad one raises `BadSetting`, whose text is one line."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs


class BadSetting(Exception):
    """Not `ImproperlyConfigured`, which Django's command line swallows and later misreports."""


def read(name: str) -> str:
    return os.environ.get(name, "").strip()


def debug() -> bool:
    value = read("TILTYARD_DEBUG").lower()
    if value not in {"", "0", "false", "no", "off", "1", "true", "yes", "on"}:
        raise BadSetting("TILTYARD_DEBUG must be 1 or 0.")
    return value in {"1", "true", "yes", "on"}


def refuse_unsupported() -> None:
    """Ignoring these would leave a host believing that their data is somewhere else."""
    for name in ("TILTYARD_DATABASE_URL", "TILTYARD_REDIS_URL"):
        if read(name):
            raise BadSetting(f"{name} cannot be used: Tiltyard runs as one process on SQLite.")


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
        with (
            suppress(FileExistsError),
            os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file,
        ):
            file.write(secrets.token_urlsafe(50))
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise BadSetting(f"The secret key {path} cannot be read ({error.strerror}).") from error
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
    url = _url("TILTYARD_EMAIL_URL", {"smtp", "smtps", "smtp+tls", "smtp+ssl"}, example)
    if url and not url.hostname:
        raise BadSetting(f"TILTYARD_EMAIL_URL must name a server, like {example}")
    return dict(environ.Env.email_url_config(url.geturl() if url else "consolemail://"))


def mail_delay() -> timedelta:
    value = read("TILTYARD_MAIL_DELAY") or "120"
    if not re.fullmatch("[0-9]{1,6}", value):
        raise BadSetting("TILTYARD_MAIL_DELAY must be a whole number of seconds.")
    return timedelta(seconds=int(value))


def _url(name: str, schemes: set[str], example: str) -> SplitResult | None:
    if not (value := read(name)):
        return None
    # The value may hold a password, so the message never repeats it.
    with suppress(ValueError):
        url = urlsplit(value)
        if url.scheme in schemes and url.port != 0:
            return url
    raise BadSetting(f"{name} is not a usable address. It should look like {example}")

import logging
import sys
import time

# Each library has its own classes, and some libraries may not be installed.
_OUTAGES = {
    "builtins": ("ConnectionError", "TimeoutError"),
    "django.db": ("InterfaceError", "OperationalError"),
    "psycopg": ("InterfaceError", "OperationalError"),
    "redis": ("ConnectionError", "TimeoutError"),
    "sqlite3": ("InterfaceError", "OperationalError"),
}
# These would otherwise write a line for each visitor.
_REPETITIVE = {"psycopg.pool", "config.health", "config.server.capacity"}
QUIET_SECONDS = 30


def _is_outage(error: BaseException | None) -> bool:
    """A library that has not been imported has raised nothing, so none is imported here."""
    return any(
        isinstance(error, getattr(sys.modules.get(library), name, ()))
        for library, names in _OUTAGES.items()
        for name in names
    )


class Outages(logging.Filter):
    """A database or Redis that is down gets a line now and then, not a traceback for each try."""

    def __init__(self) -> None:
        super().__init__()
        self._last_told: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if _is_outage(error):
            reason = " ".join(str(error).split()) or type(error).__name__
            record.msg = f"{record.getMessage()}: {reason}"
            record.args = record.exc_info = record.exc_text = None
        elif record.name not in _REPETITIVE:
            return True
        if time.monotonic() < self._last_told.get(record.name, -QUIET_SECONDS) + QUIET_SECONDS:
            return False
        self._last_told[record.name] = time.monotonic()
        return True

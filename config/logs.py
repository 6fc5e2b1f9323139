import logging
import time

_OUTAGES = {"ConnectionError", "InterfaceError", "OperationalError", "TimeoutError"}
# These would otherwise write a line for each visitor.
_REPETITIVE = {"psycopg.pool", "config.health", "config.server.capacity"}
QUIET_SECONDS = 30


class Outages(logging.Filter):
    """A database or Redis that is down gets a line now and then, not a traceback for each try."""

    def __init__(self) -> None:
        super().__init__()
        self._last_told: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        # By name, since each library has its own such classes, and some may not be installed.
        if _OUTAGES & {kind.__name__ for kind in type(error).__mro__}:
            reason = " ".join(str(error).split()) or type(error).__name__
            record.msg = f"{record.getMessage()}: {reason}"
            record.args = record.exc_info = record.exc_text = None
        elif record.name not in _REPETITIVE:
            return True
        if time.monotonic() < self._last_told.get(record.name, -QUIET_SECONDS) + QUIET_SECONDS:
            return False
        self._last_told[record.name] = time.monotonic()
        return True

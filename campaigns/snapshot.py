from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from typing import Any

from django.db import connection
from django.db.models import QuerySet

IDS_AT_A_TIME = 20_000
ROWS_A_BATCH = 250

_is_open = ContextVar("snapshot_is_open", default=False)


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside it all see one moment. Unlike `atomic` on SQLite, it keeps no writer waiting."""
    if connection.in_atomic_block or _is_open.get():
        yield
        return
    level = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {level}")
        _is_open.set(True)
        try:
            yield
        finally:
            _is_open.set(False)
            cursor.execute("ROLLBACK")


def ids_in_batches(rows: QuerySet[Any]) -> Iterator[list[int]]:
    """For reading more than memory should hold. Give it ordered rows, inside a `snapshot`.

    `iterator()` would read them all, since neither database keeps a cursor open for us.
    """
    for first in count(step=IDS_AT_A_TIME):
        ids = list(rows.values_list("pk", flat=True)[first : first + IDS_AT_A_TIME])
        for start in range(0, len(ids), ROWS_A_BATCH):
            yield ids[start : start + ROWS_A_BATCH]
        if len(ids) < IDS_AT_A_TIME:
            return

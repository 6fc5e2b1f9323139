from functools import lru_cache
from sqlite3 import Cursor
from typing import Any
from weakref import WeakSet

from django.db.backends.sqlite3 import base, features

LONGEST_REMEMBERED = 10_000


class DatabaseFeatures(features.DatabaseFeatures):
    # A half-read cursor holds its connection at that moment, even past a commit. Once anyone else
    # has written, the connection reads old rows and cannot write. So `iterator()` reads them all.
    can_use_chunked_reads = False


class CursorWrapper(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """Django scans each statement for its placeholders, and most have been seen before."""
        if param_names is None and len(query) < LONGEST_REMEMBERED:
            return _with_question_marks(query)
        return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]


@lru_cache(maxsize=256)
def _with_question_marks(query: str) -> str:
    return str(base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%"))


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._cursors: WeakSet[Cursor] = WeakSet()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._cursors.clear()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: Any = None) -> Any:
        self._cursors.add(cursor := self.connection.cursor(factory=CursorWrapper))
        return cursor

    def close_if_unusable_or_obsolete(self) -> None:
        """Requests, the clock's loops and the hub's threads all come here between jobs."""
        if self.connection is not None and not self.is_in_memory_db():
            self._drop_leftovers()
        super().close_if_unusable_or_obsolete()

    def _drop_leftovers(self) -> None:
        """It keeps the connection if it can, since a full disk may not allow a new one."""
        while self._cursors:
            self._cursors.pop().close()
        self.connection.rollback()
        # Django closes one that was left inside `atomic`, but would then never open another.
        self.in_atomic_block = False

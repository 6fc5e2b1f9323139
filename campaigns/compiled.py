from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from campaigns.models import User

# An id that no other value in a query will be.
_STAND_IN = 2**62 + 1370


def compiled(build: Callable[[User], QuerySet[Any, Any]]) -> Callable[[User], list[Any]]:
    """For a query that every page makes, and that differs only in whose page it is.

    Django takes ten times longer to write such SQL than the database takes to run it, so it is
    written once. `build` must return a `values_list` of plain numbers and text.
    """

    @cache
    def statement() -> tuple[str, tuple[Any, ...]]:
        return build(User(pk=_STAND_IN)).query.sql_with_params()

    @wraps(build)
    def run(user: User) -> list[Any]:
        sql, parameters = statement()
        with connection.cursor() as cursor:
            cursor.execute(sql, [user.pk if one == _STAND_IN else one for one in parameters])
            return list(cursor.fetchall())

    return run

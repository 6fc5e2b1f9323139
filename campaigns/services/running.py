"""How a GM's move on one row of a campaign begins."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db.models import Model
from django.shortcuts import get_object_or_404

from campaigns.models import User
from campaigns.services.locking import locked

Row = TypeVar("Row", bound=Model)


@contextmanager
def locked_for_gm(row: Row, actor: User) -> Iterator[Row]:
    """A row that has a `campaign`, as it is under the lock. It refuses anyone but a GM."""
    with locked(row.campaign_id, actor) as viewer:  # type: ignore[attr-defined]
        viewer.require_gm()
        current = get_object_or_404(type(row), pk=row.pk)
        current.campaign = viewer.campaign  # type: ignore[attr-defined]
        yield current

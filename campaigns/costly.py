"""Marks the requests that are costly, or very many, so that they take none of the moves' threads.

`config/lanes.py` serves each kind on a thread of its own. docs/hosting.md lists the bounds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from campaigns import limits

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Cost:
    """A decorator for a view, or for a read of the API."""

    # As in "too many downloads".
    noun: str
    # How many may wait for the thread. One visitor may have half.
    places: int
    retry_seconds: int
    # Whether it takes a file, and so a larger body. Only its POST is costly.
    is_upload: bool = False
    most_bytes: int = limits.UPLOAD_BYTES
    too_large: str = "A picture can be at most 20 MB."

    def __call__(self, view: View) -> View:
        view.cost = self  # type: ignore[attr-defined]
        return view


downloading = Cost("downloads", places=12, retry_seconds=5)
searching = Cost("searches", places=24, retry_seconds=2)
while_typing = Cost("requests", places=48, retry_seconds=1)
uploading = Cost("uploads", places=6, retry_seconds=5, is_upload=True)
taking_an_archive = Cost(
    "imports",
    places=4,
    retry_seconds=30,
    is_upload=True,
    most_bytes=limits.ARCHIVE_BYTES + limits.REQUEST_BYTES,
    too_large="An archive can have at most 200 MB.",
)

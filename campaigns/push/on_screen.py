"""What someone has had on screen, which none of their devices is then told.

Mail's own record would not do, since it also counts what was mailed. This one is needed only
until the next push is decided, so the cache holds it, and a page makes no query for it.
"""

from collections.abc import Iterable
from urllib.parse import urlsplit

from django.core.cache import cache

from campaigns.models import User
from campaigns.notices.kinds import Need

# As long as a push service can hold a device back.
KEPT_SECONDS = 60 * 60


def page_of(need: Need) -> str:
    return urlsplit(need.url).path


def marks_of(need: Need) -> list[str]:
    """Its keys as they stand now. A story that grows has new marks, though it keeps its keys."""
    return [f"{key}@{need.extent}" for key in need.keys]


def note_on_screen(user: User, needs: Iterable[Need], path: str) -> None:
    shown = (need for need in needs if path == page_of(need) or path in need.shown_on)
    if names := [_name(user, mark) for need in shown for mark in marks_of(need)]:
        cache.set_many(dict.fromkeys(names, True), KEPT_SECONDS)


def seen_among(user: User, marks: Iterable[str]) -> set[str]:
    names = {_name(user, mark): mark for mark in marks}
    return {names[name] for name in cache.get_many(names)}


def _name(user: User, mark: str) -> str:
    return f"on-screen:{user.pk}:{mark}"

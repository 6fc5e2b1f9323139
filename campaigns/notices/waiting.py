from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from campaigns.compiled import Compiled
from campaigns.hosting.disk import bookkeeping
from campaigns.models import Notice, User
from campaigns.notices.kinds import Need
from campaigns.push.on_screen import note_on_screen
from campaigns.registry import game_apps


def needs_of(user: User) -> list[Need]:
    """Whatever holds up other people comes before story that is merely unread."""
    needs = (need for app in game_apps for need in app.needs(user))
    return sorted(needs, key=lambda need: need.extent > 0)


def mark_seen(user: User, needs: Iterable[Need], path: str) -> None:
    """The page at `path` has been shown, so nothing on it is to be mailed or pushed."""
    note_on_screen(user, needs := list(needs), path)
    keys = {key for need in needs if path in need.shown_on for key in need.keys}
    if keys and (keys := keys - {key for (key,) in _known_to(user.pk)}):
        with bookkeeping():
            mark_known(user, dict.fromkeys(keys, 0))


@Compiled
def _known_to(user_id: int) -> QuerySet[Any, tuple[str]]:
    return Notice.objects.filter(user=user_id).exclude(known_up_to=None).values_list("key")


def mark_known(user: User, extents: dict[str, int]) -> None:
    Notice.objects.bulk_create(
        [Notice(user=user, key=key, known_up_to=extents[key]) for key in sorted(extents)],
        update_conflicts=True,
        update_fields=["known_up_to"],
        unique_fields=["user", "key"],
    )

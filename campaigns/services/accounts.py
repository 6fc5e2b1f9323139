import zoneinfo
from functools import cache

from django.db import transaction

from campaigns.heraldry import Arms
from campaigns.models import User
from campaigns.refusal import Refusal
from campaigns.text import clean_line


@cache
def time_zones() -> list[str]:
    """Zones that are named for a place, and UTC."""
    places = (name for name in zoneinfo.available_timezones() if "/" in name)
    return ["UTC", *sorted(name for name in places if not name.startswith(("Etc/", "SystemV/")))]


@transaction.atomic
def update_profile(*, actor: User, display_name: str, arms: Arms, time_zone: str) -> None:
    display_name = clean_line(display_name, "The display name", required=False)
    if User.objects.filter(username__iexact=display_name).exclude(pk=actor.pk).exists():
        raise Refusal("That display name is someone else's username. Choose another.")
    arms.check()
    if time_zone and time_zone not in time_zones():
        raise Refusal("Choose a time zone from the list.")
    actor.display_name, actor.arms, actor.time_zone = display_name, arms.code, time_zone
    actor.save(update_fields=["display_name", "arms", "time_zone"])

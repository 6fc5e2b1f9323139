from typing import Any

from campaigns.models import Character
from joust.services.knights import follow_owner


def hand_over_knights(instance: Character, raw: bool, **signal: Any) -> None:
    """Runs before a character is saved, which is always under its campaign's lock."""
    if raw or instance.pk is None:
        return
    for former_id in Character.objects.filter(pk=instance.pk).values_list("owner", flat=True):
        if former_id != instance.owner_id:
            follow_owner(instance, former_id)

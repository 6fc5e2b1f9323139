from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.models import User
from campaigns.refusal import conflict
from campaigns.services.replying import leave_memo

REST = timedelta(days=1)


def remind(topic: Any, owing: Iterable[User], actor: User) -> str:
    """For a topic with a `reminded_at`, read under the lock. Returns whom it reaches."""
    now = timezone.now()
    if topic.reminded_at and topic.reminded_at + REST > now:
        raise conflict(
            "A reminder has gone out in the last 24 hours, and there can be one a day.",
            code="already-reminded",
        )
    if not (others := sorted((user for user in owing if user != actor), key=lambda user: user.pk)):
        raise conflict("Nobody else owes an answer here.", code="nobody-owes")
    if not (reached := [user for user in others if user.takes_mail]):
        raise conflict("Nobody who owes an answer takes mail.", code="nobody-reachable")
    topic.reminded_at = now
    topic.save(update_fields=["reminded_at"])
    lines = [[f"A reminder from {actor}: this is waiting on you.", ""]]
    for user in reached:
        leave_memo(user, topic=topic.TOPIC, topic_id=topic.pk, is_reminder=True, lines=lines)
    return ", ".join(user.name for user in reached)

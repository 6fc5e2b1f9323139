"""Game sessions, as someone's calendar shows them."""

from collections.abc import Iterator
from datetime import timedelta
from uuid import NAMESPACE_URL, uuid5

from django.utils import timezone

from advancement.models import GameSession
from campaigns import limits
from campaigns.models import User
from campaigns.prose import isolated
from campaigns.registry import Fixture

# A game session has a start and no end.
LENGTH = timedelta(hours=3)
LOOKS_BACK = timedelta(days=365)


def fixtures(user: User) -> Iterator[Fixture]:
    """What an archived campaign had planned will not take place."""
    now = timezone.now()
    sessions = (
        GameSession.objects.filter(
            campaign__memberships__user=user, starts_at__gte=now - LOOKS_BACK
        )
        .exclude(campaign__archived=True, starts_at__gt=now)
        .select_related("campaign")
        .defer("notes", "campaign__description")
        .order_by("starts_at", "pk")
    )
    for session in sessions[: limits.CALENDAR_DATES]:
        assert session.starts_at
        campaign, url = session.campaign, session.get_absolute_url()
        uid = uuid5(NAMESPACE_URL, f"{url}{campaign.created_at.timestamp()}")
        title = f"{isolated(campaign.name)}, {isolated(str(session))}"
        yield Fixture(str(uid), session.version, title, session.starts_at, LENGTH, url)

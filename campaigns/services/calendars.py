from campaigns.models import CalendarFeed, User
from campaigns.services.locking import account_locked, once


def renew_calendar(*, actor: User, key: str = "") -> CalendarFeed:
    """Any address that they had stops working."""

    def make() -> CalendarFeed:
        stop_calendar(actor=actor)
        return CalendarFeed.objects.create(user=actor)

    with account_locked(actor):
        return once(CalendarFeed, make, actor=actor, key=key, sent=("calendar",))


def stop_calendar(*, actor: User) -> None:
    with account_locked(actor):
        CalendarFeed.objects.filter(user=actor).delete()

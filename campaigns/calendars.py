"""Someone's dates, across their campaigns, as iCalendar (RFC 5545)."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from campaigns.notices.outbox import full_address

REFRESH = timedelta(hours=1)


class Fixture(NamedTuple):
    """Something with a date."""

    # It never changes, and no other site has the same.
    uid: str
    # It rises with each change.
    version: int
    title: str
    starts_at: datetime
    length: timedelta
    url: str


def calendar_of(fixtures: Iterable[Fixture]) -> bytes:
    from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration

    calendar, zone, rule = Calendar(), Timezone(), TimezoneStandard()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Tiltyard//Game sessions//EN")
    # Calendar programs are split between the standard names and the older ones.
    calendar.add("name", "Tiltyard")
    calendar.add("x-wr-calname", "Tiltyard")
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESH))
    # A calendar must hold something, and one that has lost its last date must still be read.
    rule.add("dtstart", datetime.fromisoformat("1970-01-01"))
    rule.add("tzoffsetfrom", timedelta())
    rule.add("tzoffsetto", timedelta())
    zone.add("tzid", "Etc/UTC")
    zone.add_component(rule)
    calendar.add_component(zone)
    for fixture in fixtures:
        event, starts_at = Event(), fixture.starts_at.astimezone(UTC)
        event.add("uid", fixture.uid)
        event.add("sequence", fixture.version)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", starts_at)
        event.add("dtend", starts_at + fixture.length)
        event.add("summary", fixture.title)
        event.add("url", full_address(fixture.url))
        event.add("description", full_address(fixture.url))
        calendar.add_component(event)
    return bytes(calendar.to_ical())

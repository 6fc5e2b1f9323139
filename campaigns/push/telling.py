"""What each device is told, and when. Needs are read as they are sent, so none is out of date."""

from collections.abc import Container, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache

from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Device
from campaigns.notices.kinds import Need
from campaigns.notices.waiting import needs_of
from campaigns.push.delivery import Gone, deliver
from campaigns.push.messages import Message, greeting, message_of
from campaigns.push.on_screen import marks_of, page_of, seen_among

# Time for an open page to say that it shows a need: see config/static/js/waiting.js.
GRACE = timedelta(seconds=3)


def entries_for(needs: Iterable[Need], schedule: Container[str] = ()) -> set[str]:
    """A schedule holds a need by its marks until it is pushed, and then by its keys.

    So a story is pushed once until it is next read, but one that was only seen can still be.
    """
    pairs = (pair for need in needs for pair in zip(need.keys, marks_of(need), strict=True))
    return {key if key in schedule else mark for key, mark in pairs}


def wake_devices() -> None:
    """Makes due each device whose owner's needs have changed.

    A campaign with no devices stays marked, so that its moves write nothing more for push.
    """
    stirred = Campaign.objects.filter(
        stirred_for_push=True, pk__in=Device.objects.values("user__memberships__campaign")
    )
    taken = [
        pk
        for pk in list(stirred.values_list("pk", flat=True))
        if Campaign.objects.filter(pk=pk, stirred_for_push=True).update(stirred_for_push=False)
    ]
    needs_for = cache(needs_of)
    devices = Device.objects.filter(user__memberships__campaign__in=taken).distinct()
    for device in list(devices.select_related("user")):
        entries = entries_for(needs_for(device.user), device.schedule)
        if device.due_at or entries != set(device.schedule):
            Device.objects.filter(pk=device.pk).update(due_at=timezone.now())


def tell(device: Device) -> datetime | None:
    """Sends one message at most, and returns when the device is next due."""
    same = Device.objects.filter(pk=device.pk)
    try:
        if not Device.in_force().filter(pk=device.pk).exists():
            raise Gone
        needs = needs_of(device.user)
        _update_schedule(device, needs)
        if message := _take_message(device, needs):
            problem = deliver(device, message)
            same.update(schedule=device.schedule, is_greeted=True, problem=problem)
    except Gone:
        same.delete()
        return None
    times = [at for at in device.schedule.values() if at]
    return datetime.fromtimestamp(min(times), UTC) if times else None


def _update_schedule(device: Device, needs: Sequence[Need]) -> None:
    entries, ripe_at = entries_for(needs, device.schedule), (timezone.now() + GRACE).timestamp()
    seen = seen_among(device.user, entries)
    schedule = {one: None if one in seen else device.schedule.get(one, ripe_at) for one in entries}
    if schedule != device.schedule:
        device.schedule = schedule
        Device.objects.filter(pk=device.pk).update(schedule=schedule)


def _take_message(device: Device, needs: Sequence[Need]) -> Message | None:
    """What it covers is marked in the schedule, which is to be saved only once it is sent."""
    if not device.is_greeted:
        return greeting(reverse("devices"), len(needs))
    now = timezone.now().timestamp()
    ripe = {entry for entry, at in device.schedule.items() if at and at <= now}
    news = [need for need in needs if ripe & set(marks_of(need))]
    if not news:
        return None
    first = min(news, key=lambda need: need.lapses_at is None)
    # It replaces that page's last notification, so it says all that waits there.
    beside = [
        need for need in needs if (page_of(need), need.place) == (page_of(first), first.place)
    ]
    told = device.schedule | {key: None for need in beside for key in need.keys}
    device.schedule = {entry: told[entry] for entry in entries_for(needs, told)}
    return message_of([first, *beside], len(needs))

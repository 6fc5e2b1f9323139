from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.calendars import calendar_of
from campaigns.models import CalendarFeed
from campaigns.moves import ACCOUNT, Move
from campaigns.moves.pages import SignedInRequest, signed_in
from campaigns.registry import game_apps
from campaigns.services import calendars


@require_safe
@signed_in
def calendar(request: SignedInRequest) -> HttpResponse:
    own = CalendarFeed.objects.filter(user=request.user).first()
    return render(request, "campaigns/calendar.html", {"feed": own})


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    user = access.calendar_by_token(token).user
    content = calendar_of(fixture for app in game_apps for fixture in app.fixtures(user))
    headers = {"Content-Disposition": 'inline; filename="tiltyard.ics"', "X-Robots-Tag": "noindex"}
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers=headers)


renew_calendar = Move(
    ACCOUNT / "profile/calendar/renew",
    for_tokens=False,
    service=calendars.renew_calendar,
    heading="Make a new address?",
    lead="Any that you had stops working, so each of your calendars will need the new one.",
    button="Make it",
    notice="Your calendar's address is ready.",
    back="calendar",
)

stop_calendar = Move(
    ACCOUNT / "profile/calendar/stop",
    for_tokens=False,
    service=calendars.stop_calendar,
    heading="Turn your calendar off?",
    lead="Its address stops working. A calendar program may keep the dates that it has already.",
    button="Turn it off",
    notice="Your calendar is off.",
    back="calendar",
)

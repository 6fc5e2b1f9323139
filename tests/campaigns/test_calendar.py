from datetime import UTC, datetime, timedelta

from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from advancement.services.sessions import Billing, delete_session, update_session, write_notes
from campaigns.models import User
from campaigns.services.accounts import delete_account
from campaigns.services.campaigns import archive_campaign
from campaigns.services.members import remove_member
from tests.advancement.moves import Evening
from tests.pages import client_for, soup

DATE = datetime(2131, 1, 10, 19, tzinfo=UTC)


def new_address(user, **sent):
    page = client_for(user).post("/profile/calendar/renew/", sent, follow=True)
    return soup(page).select_one("#feed")["value"]


def events_at(address):
    return Calendar.from_ical(Client().get(address).content).walk("VEVENT")


def test_the_feed_follows_changes_deletions_and_membership(cast):
    cast.set_visibility("public")
    title = "Wolves, a \\ b; END:VEVENT " + "é" * 60
    session = Evening(cast, "planned", title=title, starts_at=DATE).session
    write_notes(session, actor=cast.gm, notes="MARKER")
    Evening(cast, "planned", title="No date")
    address = new_address(cast.odo)
    reply = Client().get(address)
    assert reply["Content-Type"] == "text/calendar; charset=utf-8"
    assert "private" in reply["Cache-Control"]
    assert b"MARKER" not in reply.content
    assert b"\r\nDTSTART:21310110T190000Z\r\nDTEND:21310110T220000Z\r\n" in reply.content
    assert b"\r\nREFRESH-INTERVAL;VALUE=DURATION:PT1H\r\n" in reply.content
    assert max(map(len, reply.content.split(b"\r\n"))) <= 75
    [before] = events_at(address)
    assert before["summary"] == f"Picardy, Session 1: {title}"
    assert before["url"] == f"http://127.0.0.1:8000{session.get_absolute_url()}"
    assert events_at(new_address(cast.outsider)) == []

    moved = Billing("Bears", 7, DATE + timedelta(days=1))
    update_session(session, actor=cast.gm, billing=moved)
    [after] = events_at(address)
    assert (after["summary"], after.start) == ("Picardy, Session 7: Bears", moved.starts_at)
    assert (after["uid"], after["sequence"] > before["sequence"]) == (before["uid"], True)

    for days in (-400, -1, 1):
        Evening(cast, "planned", title=str(days), starts_at=timezone.now() + timedelta(days))
    delete_session(session, actor=cast.gm)
    assert [event["summary"].split()[-1] for event in events_at(address)] == ["-1", "1"]
    remove_member(cast.membership(cast.odo), actor=cast.gm)
    assert events_at(address) == []
    archive_campaign(cast.campaign, actor=cast.gm)
    assert [event["summary"].split()[-1] for event in events_at(new_address(cast.aude))] == ["-1"]


def test_an_address_ends_when_it_is_renewed_or_stopped_or_its_account_is(cast):
    old, new = new_address(cast.odo), new_address(cast.odo, key="once")
    assert new_address(cast.odo, key="once") == new
    ended = [old, *map(new_address, [cast.aude, cast.host, cast.spectator])]
    client_for(cast.aude).post("/profile/calendar/stop/")
    User.objects.filter(pk=cast.host.pk).update(is_active=False)
    delete_account(cast.spectator, actor=cast.spectator)
    assert [Client().get(address).status_code for address in [new, *ended]] == [200, *[404] * 4]

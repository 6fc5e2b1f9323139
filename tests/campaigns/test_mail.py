"""Against a real SMTP server, with the clock in the test's hands."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.test import Client

from advancement.services.sessions import write_notes
from campaigns.models import Letter, User
from campaigns.notices.mail import next_digest, send_due_mail
from campaigns.services.members import remove_member
from matrix.services.hosting import prompt_players
from matrix.services.nudging import nudge_quiet_games
from tests.advancement.moves import Evening
from tests.factories import AWKWARD, GameFactory
from tests.matrix.moves import act, read, veto
from tests.pages import client_for, words
from tests.peers import MailServer

START = datetime(2031, 1, 14, 2, 30, tzinfo=UTC)


@pytest.fixture
def clock():
    with time_machine.travel(START) as traveller:
        yield traveller


@pytest.fixture
def server(settings):
    server = MailServer()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.SITE_URL = "https://games.example.org"
    return server


@pytest.fixture
def smtp(server):
    with server:
        yield server


@pytest.fixture
def game(clock, cast):
    return GameFactory(campaign=cast.campaign, host=cast.host)


def wait(clock, minutes=6, step=1):
    for _ in range(0, minutes, step):
        clock.shift(timedelta(minutes=step))
        while send_due_mail():
            pass


def texts(messages):
    return [message.get_content() for message in messages]


def test_unread_story_is_mailed_once_until_it_is_read(cast, game, smtp, clock):
    User.objects.filter(pk=cast.aude.pk).update(display_name=AWKWARD)
    act(game, cast.aude, "The *wheel* turns.")
    wait(clock)
    [text] = texts(smtp.to("odo"))
    assert f"{AWKWARD}:\r\nThe wheel turns." in text
    assert f"https://games.example.org/games/{game.pk}/" in text
    assert smtp.to("aude") == smtp.to("sybil") == []
    act(game, cast.host)
    wait(clock)
    assert len(smtp.to("odo")) == 1
    read(game, cast.odo)
    act(game, cast.aude, "It stops.")
    wait(clock)
    assert ["It stops." in text and "turns" not in text for text in texts(smtp.to("odo"))] == [
        False,
        True,
    ]


def test_nothing_is_mailed_that_has_been_read(cast, game, smtp, clock):
    prompt_players(game, actor=cast.host, addressee=cast.odo)
    evening = Evening(cast)
    wait(clock, 3)
    read(game, cast.odo), client_for(cast.odo).get(evening.path)
    wait(clock)
    assert (smtp.to("odo"), len(smtp.to("aude"))) == ([], 1)


def test_a_page_that_refreshes_itself_in_a_hidden_tab_has_not_been_read(cast, smtp, clock):
    evening = Evening(cast)
    for user, showing in [(cast.odo, ""), (cast.aude, evening.path)]:
        client_for(user).get(evening.path, headers={"HX-Request": "true"})
        client_for(user).post("/waiting/", {"showing": showing})
    wait(clock)
    assert (len(smtp.to("odo")), smtp.to("aude")) == (1, [])


def test_mail_is_written_as_it_is_sent_so_a_veto_or_a_removal_reaches_it(cast, game, smtp, clock):
    rude = act(game, cast.aude, "MARKER")
    wait(clock, 3)
    veto(rude, cast.host)
    remove_member(cast.membership(cast.odo), actor=cast.gm)
    wait(clock)
    assert (smtp.to("odo"), len(smtp.to("maud"))) == ([], 1)
    assert "MARKER" not in "".join(texts(smtp.messages))


def test_no_mail_to_a_player_holds_a_struck_argument_or_a_gms_note(cast, smtp, clock):
    evening = Evening(cast)
    write_notes(evening.session, actor=cast.gm, notes="MARKER")
    evening.strike(evening.succeed(cast.aude, text="MARKER"))
    wait(clock)
    [text] = texts(smtp.to("odo"))
    assert "MARKER" not in text


def test_a_digest_comes_at_seven_in_the_readers_zone_and_dates_posts_by_their_day(
    cast, game, smtp, clock
):
    User.objects.filter(pk=cast.odo.pk).update(mail="digest", time_zone="America/New_York")
    act(game, cast.aude, "Late last night.")
    wait(clock, 9 * 60 + 20, step=20)
    assert smtp.to("odo") == []
    wait(clock, 20, step=20)
    [text] = texts(smtp.to("odo"))
    assert "Monday 13 January\r\n\r\n21:30, aude:\r\nLate last night." in text
    act(game, cast.host, "This morning.")
    wait(clock, 3 * 24 * 60, step=120)
    _, second = texts(smtp.to("odo"))
    assert ("This morning." in second, "Late last night." in second) == (True, False)
    page = client_for(cast.odo).get(game.get_absolute_url())
    assert "13 Jan 2031, 21:30 EST" in words(page)


def test_the_digest_keeps_to_seven_when_the_clocks_change():
    zone = ZoneInfo("America/New_York")
    first = next_digest(datetime(2031, 3, 8, 0, tzinfo=UTC), zone)
    assert [moment.astimezone(UTC).hour for moment in (first, next_digest(first, zone))] == [12, 11]


def test_one_click_unsubscribes_and_a_scanner_does_not(cast, game, smtp, clock):
    wait(clock)
    [message] = smtp.to("odo")
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = message["List-Unsubscribe"].strip().removeprefix("<https://games.example.org")[:-1]
    stranger = Client(enforce_csrf_checks=True)
    assert "Stop this mail?" in words(stranger.get(path))
    assert User.objects.get(pk=cast.odo.pk).mail == "needed"
    assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    prompt_players(game, actor=cast.host, addressee=cast.odo)
    wait(clock)
    assert len(smtp.to("odo")) == 1
    assert stranger.post("/unsubscribe/wrong/").status_code == 404


def test_the_profile_chooses_the_mail(cast):
    arms = {"field": "or", "design": "fess", "tincture": "vert"}
    for sent, kept in [({"mail": "digest"}, "digest"), ({}, "digest"), ({"mail": "none"}, "none")]:
        client_for(cast.odo).post("/profile/", arms | sent)
        assert User.objects.get(pk=cast.odo.pk).mail == kept


def test_a_nudge_is_one_more_mail_to_someone_who_never_came(cast, game, smtp, clock):
    for _ in range(3):
        wait(clock)
        clock.shift(timedelta(days=4))
        nudge_quiet_games()
    subjects = [message["Subject"] for message in smtp.to("odo")]
    assert [subject.endswith("What happens next?") for subject in subjects] == [False, True]


def test_an_outage_loses_nothing(cast, game, server, clock):
    reset = Client().post("/accounts/password/reset/", {"email": "sybil@example.org"})
    assert reset.status_code == 302
    wait(clock, 24 * 60, step=60)
    with server:
        wait(clock, 30, step=5)
    assert "/accounts/password/reset/key/" in texts(server.to("sybil"))[0]
    assert (len(server.to("odo")), Letter.objects.count()) == (1, 0)


def test_a_busy_mailbox_is_tried_again_and_an_unknown_one_is_not(cast, game, smtp, clock):
    smtp.refusals = {"odo@example.org": "451 Try later", "aude@example.org": "550 No such user"}
    wait(clock)
    assert [len(smtp.to(name)) for name in ("odo", "aude", "maud")] == [0, 0, 1]
    smtp.refusals = {}
    wait(clock)
    assert [len(smtp.to(name)) for name in ("odo", "aude", "maud")] == [1, 0, 1]


def test_a_title_stays_text_in_the_subject(cast, game, smtp, clock):
    type(game).objects.update(title=f"{AWKWARD} =?utf-8?q?=0ABcc:?=")
    wait(clock)
    assert smtp.to("odo")[0]["Subject"].strip().startswith(f"[Tiltyard] {AWKWARD} = ?utf-8?q?")
